#pragma once

#include <span>
#include <string>
#include <vector>

#include "inkling/text/syntax/lexicon.hpp"
#include "inkling/text/syntax/tree.hpp"

namespace inkling::text {

/// Where an example comes from, and how much it counts.
struct ExampleSource {
  static constexpr int folds = 12;
  int fold = 0;
  /// The chance that a pass over the examples includes it.
  double share = 1;
};

/// A paragraph, or part of a long one, for learning where tokens and sentences end.
struct PassageExample : ExampleSource {
  std::string text;
  /// By offset in `text`.
  std::vector<bool> starts_token;
  std::vector<Token> written;
  std::vector<Token> tokens;
  std::vector<Word> words;
  /// By word.
  std::vector<bool> starts_sentence;
};

struct SentenceExample : ExampleSource {
  std::vector<Word> words;
  std::vector<int> tags;
  std::vector<std::string> relations;
  Tree tree;
  Tree projective_tree;
  /// By a parser that has not seen this sentence.
  Tree guessed_tree;
};

struct TreebankExamples {
  std::vector<PassageExample> passages;
  std::vector<SentenceExample> sentences;
};

/// Each passage as written, and again without capitals, punctuation or both. Its words are described by a lexicon of
/// the other folds, so that as many are unknown as in new text.
TreebankExamples make_examples(std::span<const Sentence> treebank, const Tagset& tagset);

}  // namespace inkling::text
