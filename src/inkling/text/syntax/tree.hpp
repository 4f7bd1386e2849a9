#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "inkling/text/syntax/lexicon.hpp"

namespace inkling::text {

/// A dependency tree over words counted from 0.
struct Tree {
  /// -1 for the root.
  std::vector<int> heads;
  /// In the order of the text.
  std::vector<std::vector<int>> children;

  Tree() = default;
  explicit Tree(std::vector<int> word_heads) : heads(std::move(word_heads)), children(heads.size()) {
    for (int word = 0; word < std::ssize(heads); ++word)
      if (heads[word] >= 0) children[heads[word]].push_back(word);
  }

  /// The first few children: a bound on the work, and on the features, for one word.
  std::span<const int> first_children(int word) const {
    if (word < 0) return {};
    return std::span(children[word]).first(std::min<std::size_t>(children[word].size(), 10));
  }
};

inline std::uint32_t upos_bit(Upos upos) { return 1U << static_cast<unsigned>(upos); }

inline bool is_function_word(const Word& word) {
  using enum Upos;
  return (upos_bit(word.upos) & (upos_bit(adp) | upos_bit(aux) | upos_bit(cconj) | upos_bit(det) | upos_bit(part) |
                                 upos_bit(pron) | upos_bit(punct) | upos_bit(sconj))) != 0;
}

/// A function word itself; only the tag of any other.
inline Hash marker_of(const Word& word) { return is_function_word(word) ? word.form : word.tag; }

/// A signed distance in words: exact when short, then in wider steps.
inline int distance_band(int distance) {
  const int size = std::abs(distance);
  const int band = size <= 4 ? size : std::min(2 + std::bit_width(static_cast<unsigned>(size)), 7);
  return distance < 0 ? -band : band;
}

}  // namespace inkling::text
