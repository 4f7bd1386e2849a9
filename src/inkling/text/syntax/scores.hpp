#pragma once

#include <span>

#include "inkling/text/syntax/parser.hpp"
#include "inkling/text/syntax/sentence.hpp"

namespace inkling::text {

/// F1 scores in percent, as the CoNLL 2018 shared task defines them (Zeman et al. 2018).
struct ParserScores {
  double tokens;
  double sentences;
  double words;
  double upos;
  double lemmas;
  /// The right head; the right head and universal relation.
  double uas;
  double las;
};

/// The two may be cut into words and sentences differently, but must spell the same text, or it is a DataError.
ParserScores score_parse(std::span<const Sentence> gold_sentences, std::span<const Sentence> system_sentences);

/// From the raw text of `gold`.
ParserScores score_parser(const Parser& parser, std::span<const Sentence> gold);
/// From the text of each sentence, as for utterances whose boundaries are known.
ParserScores score_parser_by_sentence(const Parser& parser, std::span<const Sentence> gold);

}  // namespace inkling::text
