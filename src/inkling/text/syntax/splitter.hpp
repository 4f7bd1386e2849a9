#pragma once

#include <span>
#include <vector>

#include "inkling/text/syntax/lexicon.hpp"

namespace inkling::text {

/// The index after each sentence of a paragraph. `decide`, given a word's index, says whether a sentence starts
/// there (1) or not (0). It is not asked inside a contraction.
std::vector<std::size_t> find_sentence_ends(std::span<const Token> tokens, std::span<const Word> words,
                                            const Decide& decide);

}  // namespace inkling::text
