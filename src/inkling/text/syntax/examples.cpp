#include "inkling/text/syntax/examples.hpp"

#include <algorithm>

#include "inkling/base/random.hpp"
#include "inkling/text/syntax/raw_text.hpp"
#include "inkling/text/syntax/search.hpp"
#include "inkling/text/syntax/spelling.hpp"

namespace inkling::text {
namespace {

constexpr std::size_t max_passage_sentences = 20;
constexpr double altered_share = 0.35;

/// Neighbours share their topic's words, so folds are made of runs of sentences.
int fold_of_sentence(std::size_t index, std::size_t total) {
  const std::size_t run = std::clamp<std::size_t>(total / (4 * ExampleSource::folds), 1, 100);
  return static_cast<int>(index / run % ExampleSource::folds);
}

std::vector<Sentence> altered_passage(std::span<const Sentence> passage, Random& random) {
  const double draw = random.uniform();
  if (draw < 0.7) return as_transcript(passage);
  std::vector<Sentence> altered;
  for (const Sentence& sentence : passage)
    altered.push_back(draw < 0.85 ? without_capitals(sentence) : without_punctuation(sentence));
  std::erase_if(altered, [](const Sentence& sentence) { return sentence.tokens.empty(); });
  return altered;
}

SentenceExample sentence_example(const Sentence& sentence, const Tagset& tagset) {
  SentenceExample example;
  std::vector<int> heads;
  for (const Token& token : sentence.tokens) {
    example.tags.push_back(tagset.tag_of(token));
    example.relations.push_back(token.relation);
    heads.push_back(token.head - 1);
  }
  example.tree = Tree(std::move(heads));
  example.projective_tree = without_crossings(example.tree);
  return example;
}

/// Some treebanks put spaces around all punctuation, where writers would not.
void close_up_some_punctuation(std::span<Token> tokens) {
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const bool stands_alone = tokens[i].upos == Upos::punct && (i == 0 || tokens[i - 1].space_after);
    if (stands_alone && is_alphabetic(tokens[i + 1].form) && i % 5 == 0) tokens[i].space_after = false;
  }
}

void add_passage(std::span<const Sentence> sentences, ExampleSource source, const Lexicon& lexicon,
                 const Tagset& tagset, TreebankExamples& examples) {
  PassageExample passage{source};
  for (const Sentence& sentence : sentences) {
    SentenceExample example = sentence_example(sentence, tagset);
    static_cast<ExampleSource&>(example) = source;
    example.words = lexicon.describe(sentence.tokens);
    passage.starts_sentence.push_back(true);
    passage.tokens.insert(passage.tokens.end(), sentence.tokens.begin(), sentence.tokens.end());
    passage.words.insert(passage.words.end(), example.words.begin(), example.words.end());
    passage.starts_sentence.resize(passage.words.size());
    examples.sentences.push_back(std::move(example));
  }
  passage.written = written_tokens(passage.tokens);
  close_up_some_punctuation(passage.written);
  for (const Token& token : passage.written) {
    passage.starts_token.push_back(true);
    passage.text += token.space_after ? token.form + ' ' : token.form;
    passage.starts_token.resize(passage.text.size());
  }
  examples.passages.push_back(std::move(passage));
}

}  // namespace

TreebankExamples make_examples(std::span<const Sentence> treebank, const Tagset& tagset) {
  std::vector<Lexicon> lexicons;
  for (int fold = 0; fold < ExampleSource::folds; ++fold) {
    std::vector<const Sentence*> others;
    for (std::size_t i = 0; i < treebank.size(); ++i)
      if (fold_of_sentence(i, treebank.size()) != fold) others.push_back(&treebank[i]);
    lexicons.push_back(Lexicon::learn(others, tagset));
  }
  TreebankExamples examples;
  Random random(1);
  for (std::size_t start = 0, end = 1; start < treebank.size(); ++end) {
    const int fold = fold_of_sentence(start, treebank.size());
    if (end < treebank.size() && !treebank[end].starts_paragraph && end - start < max_passage_sentences &&
        fold_of_sentence(end, treebank.size()) == fold)
      continue;
    const std::span<const Sentence> passage = treebank.subspan(start, end - start);
    add_passage(passage, {fold, 1}, lexicons[fold], tagset, examples);
    add_passage(altered_passage(passage, random), {fold, altered_share}, lexicons[fold], tagset, examples);
    start = end;
  }
  return examples;
}

}  // namespace inkling::text
