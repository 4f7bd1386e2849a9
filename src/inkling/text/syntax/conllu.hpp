#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inkling/text/syntax/sentence.hpp"

namespace inkling::text {

struct Conllu {
  std::vector<Sentence> sentences;
  /// The number of lines left out, by reason.
  std::map<std::string, std::size_t> damaged;
};

/// Reads CoNLL-U (universaldependencies.org/format.html), without its empty nodes and enhanced graph. A damaged line
/// costs its word, whose dependents are left with `no_head`. Every other head names a word of its sentence, but only
/// `has_tree` says that they form a tree.
Conllu read_conllu(std::string_view text);

std::string write_conllu(std::span<const Sentence> sentences);

}  // namespace inkling::text
