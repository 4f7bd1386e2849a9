#pragma once

#include <span>
#include <vector>

#include "inkling/text/syntax/tree.hpp"

namespace inkling::text {

/// The relation of each word to its head, -1 for the root. `decide`, given a word's index, chooses it. Dependents are
/// labelled before their heads.
std::vector<int> label_tree(std::span<const Word> words, const Tree& tree, const Decide& decide);

}  // namespace inkling::text
