#include "inkling/text/syntax/parser.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <mutex>
#include <ranges>

#include <fmt/format.h>

#include "inkling/base/parallel.hpp"
#include "inkling/base/resources.hpp"
#include "inkling/base/text.hpp"
#include "inkling/io/lines.hpp"
#include "inkling/text/syntax/labeller.hpp"
#include "inkling/text/syntax/model.hpp"
#include "inkling/text/syntax/search.hpp"
#include "inkling/text/syntax/spelling.hpp"
#include "inkling/text/syntax/splitter.hpp"
#include "inkling/text/syntax/tagger.hpp"
#include "inkling/text/syntax/tokeniser.hpp"

namespace inkling::text {
namespace {

std::vector<std::string> paragraphs_in(std::string_view text) {
  std::vector<std::string> paragraphs(1);
  for_each_line(text, [&](std::string_view line, std::size_t) {
    if (trim(line).empty()) {
      paragraphs.emplace_back();
    } else {
      paragraphs.back().append(line) += ' ';
    }
  });
  std::erase(paragraphs, "");
  return paragraphs;
}

std::vector<Token> find_words(const ParserModel& model, std::string_view text) {
  return model.contractions.expand(tokenise(text, model.token_weights.decider()), model.contraction_weights.decider());
}

Sentence analyse_sentence(const ParserModel& model, std::span<Token> tokens, std::span<Word> words) {
  tag_words(words, model.tagset, model.tag_weights.decider());
  // Half of training's beam finds nearly the same trees.
  const Tree tree = find_tree(words, model.tree_weights, parser_beam_width / 2);
  revise_tags(words, tree, model.tagset, [&](const Features& features, std::size_t at) {
    // A tag that had no close rival hardly ever changes.
    const Word& word = words[at];
    if (word.rival_tag == word.tag) return Choice{word.tag, word.tag};
    return model.revision_weights.choose(model.revision_weights.score(features));
  });
  const std::vector<int> labels = label_tree(words, tree, model.relation_weights.decider());
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    Token& token = tokens[i];
    token.upos = words[i].upos;
    token.lemma = model.lemmatiser.lemma_of(token.form, words[i].tag, token.upos);
    token.head = tree.heads[i] + 1;
    token.relation = labels[i] < 0 ? "root" : model.relations[labels[i]];
  }
  return {.tokens = {std::make_move_iterator(tokens.begin()), std::make_move_iterator(tokens.end())}};
}

std::vector<Sentence> parse_paragraph(const ParserModel& model, std::string_view paragraph) {
  std::vector<Token> tokens = find_words(model, paragraph);
  std::vector<Word> words = model.lexicon.describe(tokens);
  const std::vector<std::size_t> ends = find_sentence_ends(tokens, words, model.sentence_weights.decider());
  return parallel_map(ends.size(), [&](std::size_t i) {
    const std::size_t start = i == 0 ? 0 : ends[i - 1];
    Sentence sentence = analyse_sentence(model, std::span(tokens).subspan(start, ends[i] - start),
                                         std::span(words).subspan(start, ends[i] - start));
    sentence.starts_paragraph = i == 0;
    return sentence;
  });
}

}  // namespace

Parser::Parser(std::shared_ptr<const ParserModel> model) : model_(std::move(model)) {}

std::vector<Sentence> Parser::parse(std::string_view text) const {
  Progress silent;
  return parse(text, silent);
}

std::vector<Sentence> Parser::parse(std::string_view text, Progress& progress) const {
  const std::vector<std::string> paragraphs = paragraphs_in(text);
  progress.begin("Parsing", paragraphs.size());
  auto parsed = parallel_map(paragraphs.size(), [&](std::size_t i) {
    std::vector<Sentence> sentences = parse_paragraph(*model_, paragraphs[i]);
    progress.advance(1);
    return sentences;
  });
  std::vector<Sentence> sentences;
  std::ranges::move(std::views::join(parsed), std::back_inserter(sentences));
  return sentences;
}

Sentence Parser::parse_sentence(std::string_view text) const {
  std::vector<Token> tokens = find_words(*model_, text);
  std::vector<Word> words = model_->lexicon.describe(tokens);
  return analyse_sentence(*model_, tokens, words);
}

bool Parser::knows(std::string_view word) const {
  const auto known = [&](std::string_view form) {
    return model_->lexicon.usage_of(plain_spelling(form)).frequency > 0;
  };
  if (known(word)) return true;
  const std::vector<Token> parts = find_words(*model_, word);
  return !parts.empty() && std::ranges::all_of(parts, known, &Token::form);
}

std::string Parser::save() const { return write_parser_model(*model_); }

Parser load_parser(const File& file) {
  return Parser(std::make_shared<const ParserModel>(read_parser_model(file.bytes(), {file.name()})));
}

const Parser* built_in_parser(std::string_view language) {
  static std::mutex mutex;
  static std::map<std::string, Parser> loaded;
  const std::string path = fmt::format("resources/parsers/{}.parser", language);
  const std::optional<std::string_view> bytes = find_resource(path);
  if (!bytes) return nullptr;
  const std::scoped_lock lock(mutex);
  if (!loaded.contains(path))
    loaded.emplace(path, std::make_shared<const ParserModel>(read_parser_model(*bytes, {path})));
  return &loaded.at(path);
}

std::vector<std::string> built_in_parser_languages() { return resource_names("resources/parsers", ".parser"); }

}  // namespace inkling::text
