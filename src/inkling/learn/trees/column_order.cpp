#include "inkling/learn/trees/column_order.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "inkling/learn/sorter.hpp"

namespace inkling {

ColumnOrder::ColumnOrder(const Matrix& x)
    : rows_(x.rows()), order_(x.size()), places_(x.size()), bits_((rows_ + 63) / 64), sorted_(rows_) {
  ColumnSorter sorter;
  for (Index j = 0; j < x.cols(); ++j) {
    const std::span<const ColumnSorter::Entry> sorted = sorter.sort(view(x, j));
    for (TreeRow place = 0; place < rows_; ++place) {
      order_[j * rows_ + place] = sorted[place].row;
      places_[j * rows_ + sorted[place].row] = place;
    }
  }
}

std::span<const TreeRow> ColumnOrder::sort(Index column, std::span<const TreeRow> rows) {
  const TreeRow* order = order_.data() + column * rows_;
  const TreeRow* places = places_.data() + column * rows_;
  TreeRow* next = sorted_.data();
  if (rows.size() * 8 < bits_.size()) {
    for (const TreeRow row : rows) *next++ = places[row];
    std::sort(sorted_.data(), next);
    for (TreeRow& place : std::span(sorted_.data(), next)) place = order[place];
  } else {
    for (const TreeRow row : rows) bits_[places[row] / 64] |= std::uint64_t{1} << (places[row] % 64);
    for (std::uint64_t& word : bits_) {
      for (auto bits = std::exchange(word, 0); bits != 0; bits &= bits - 1) *next++ = order[std::countr_zero(bits)];
      order += std::min<Index>(64, order_.data() + order_.size() - order);
    }
  }
  return {sorted_.data(), rows.size()};
}

}  // namespace inkling
