#pragma once

#include <span>

#include "inkling/text/syntax/lexicon.hpp"
#include "inkling/text/syntax/tree.hpp"

namespace inkling::text {

/// Tags a sentence from left to right. `decide`, given a word's index, chooses its tag.
void tag_words(std::span<Word> words, const Tagset& tagset, const Decide& decide);

/// Tags again, now that the tree and the first tags of the words to the right are known.
void revise_tags(std::span<Word> words, const Tree& tree, const Tagset& tagset, const Decide& decide);

}  // namespace inkling::text
