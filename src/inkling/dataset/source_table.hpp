#pragma once

#include <optional>
#include <string>
#include <vector>

#include "inkling/dataset/modality.hpp"
#include "inkling/io/table.hpp"

namespace inkling {

/// By the source's `encoding` and `worksheet`. The columns that it maps are expected, besides those of `options`.
Table read_source_table(const File& file, const Source& source, TableOptions options);

/// The column that the source maps to the first of `names`, or else the first of them that the table has.
std::optional<std::size_t> find_column(const Table& table, const Source& source, const std::vector<std::string>& names);

}  // namespace inkling
