#pragma once

#include <string>
#include <string_view>

#include "inkling/io/grid.hpp"
#include "inkling/io/table.hpp"

namespace inkling {

struct Delimited {
  Grid grid;
  char separator;
};

/// Splits CSV or the like at the separator that its `sep=` line names, or else at the one that makes the best table.
Delimited split_delimited(std::string_view text, const std::string& file, const TableOptions& options);

}  // namespace inkling
