#pragma once

#include <span>

#include "inkling/text/syntax/perceptron.hpp"
#include "inkling/text/syntax/tree.hpp"

namespace inkling::text {

/// The best tree that a beam of this width finds for a tagged sentence. It has one root and no crossing arcs.
Tree find_tree(std::span<const Word> words, const Weights& weights, int beam_width);

/// Searches likewise, and updates where the best path most outscores the right one (Huang et al. 2012).
void learn_tree(std::span<const Word> words, const Tree& answer, Perceptron& perceptron, int beam_width);

/// Reattaches words to higher heads until no arcs cross, since only such trees can be learned.
Tree without_crossings(const Tree& tree);

}  // namespace inkling::text
