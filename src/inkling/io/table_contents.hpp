#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

#include "inkling/io/decimal_mark.hpp"
#include "inkling/io/grid.hpp"
#include "inkling/io/table.hpp"

namespace inkling {

struct Table::Contents {
  Grid grid;
  /// 0 for a workbook.
  char separator = 0;
  bool log = false;
  std::size_t header_line = 0;
  std::vector<std::string> header;
  std::vector<std::string> keys;
  /// Where the table's rows and columns stand in the grid.
  std::vector<std::uint32_t> rows;
  std::vector<std::uint32_t> columns;
  std::vector<Damage> damaged;
  /// Settled when a number first needs them.
  mutable std::once_flag marks_settled;
  mutable std::vector<ColumnMarks> marks;
};

}  // namespace inkling
