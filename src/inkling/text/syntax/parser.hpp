#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "inkling/base/progress.hpp"
#include "inkling/io/file.hpp"
#include "inkling/text/syntax/sentence.hpp"

namespace inkling::text {

struct ParserModel;

/// Turns UTF-8 text into sentences with lemmas, parts of speech and dependency trees:
///
///     for (const Sentence& sentence : built_in_parser("en")->parse("She left. We stayed.")) ...
///
/// Immutable: cheap to copy, and safe to use from several threads.
class Parser {
 public:
  explicit Parser(std::shared_ptr<const ParserModel> model);

  /// An empty line ends a paragraph, and so a sentence; a single line break is a space.
  std::vector<Sentence> parse(std::string_view text) const;
  std::vector<Sentence> parse(std::string_view text, Progress& progress) const;
  /// For an utterance whose boundaries are known: one tree, with no tokens if the text is blank.
  Sentence parse_sentence(std::string_view text) const;
  /// Whether the training text had this word, or each part of it ("well-known", "she'd"), in any letter case.
  bool knows(std::string_view word) const;

  /// The contents of a parser file.
  std::string save() const;

 private:
  std::shared_ptr<const ParserModel> model_;
};

/// A file that `train-parser` wrote. Any other, or a damaged one, is a DataError.
Parser load_parser(const File& file);

/// By two-letter code ("en"). Loaded on first use and kept; null where Inkling has none.
const Parser* built_in_parser(std::string_view language);
std::vector<std::string> built_in_parser_languages();

}  // namespace inkling::text
