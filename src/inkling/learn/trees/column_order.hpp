#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "inkling/base/matrix.hpp"

namespace inkling {

using TreeRow = std::uint32_t;

/// Sorts each column once. After that any rows are put in a column's order by setting a bit for each, and counting
/// the bits before it.
class ColumnOrder {
 public:
  explicit ColumnOrder(const Matrix& x);

  /// `rows`, ascending in that column. Valid until the next call.
  std::span<const TreeRow> sort(Index column, std::span<const TreeRow> rows);

 private:
  void mark(const TreeRow* places, std::span<const TreeRow> rows);

  Index rows_;
  /// For each column, the row at each place and the place of each row.
  std::vector<TreeRow> order_;
  std::vector<TreeRow> places_;
  std::vector<std::uint64_t> bits_;
  /// How many bits are set in the words before each.
  std::vector<TreeRow> before_;
  std::vector<TreeRow> sorted_;
};

}  // namespace inkling
