#pragma once

#include <span>
#include <vector>

#include "inkling/base/progress.hpp"
#include "inkling/io/file.hpp"
#include "inkling/text/syntax/parser.hpp"

namespace inkling::text {

/// The sentences of a CoNLL-U file that have a tag, a head and a relation for every word, and one root. Warns of the
/// others and of damaged lines. A file with no such sentence is a DataError.
std::vector<Sentence> read_treebank(const File& file, Progress& progress);

/// From what `read_treebank` gave. The same treebank gives the same parser.
Parser train_parser(std::span<const Sentence> treebank, Progress& progress);

}  // namespace inkling::text
