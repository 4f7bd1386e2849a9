#include "inkling/learn/trees/column_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "inkling/learn/sorter.hpp"

namespace inkling {
namespace {

/// A small cohort's bits fit in one register, where setting each need not wait for the last to reach memory.
using FewBits = std::uint64_t __attribute__((vector_size(32)));
constexpr std::size_t few_words = sizeof(FewBits) / sizeof(std::uint64_t);

alignas(32) constexpr auto single_bits = [] {
  std::array<std::array<std::uint64_t, few_words>, 64 * few_words> all{};
  for (std::size_t place = 0; place < all.size(); ++place) all[place][place / 64] = std::uint64_t{1} << (place % 64);
  return all;
}();

}  // namespace

ColumnOrder::ColumnOrder(const Matrix& x)
    : rows_(x.rows()),
      order_(x.size()),
      places_(x.size()),
      bits_(std::max<std::size_t>((rows_ + 63) / 64, few_words)),
      before_(bits_.size()),
      sorted_(rows_) {
  ColumnSorter sorter;
  for (Index j = 0; j < x.cols(); ++j) {
    const std::span<const ColumnSorter::Entry> sorted = sorter.sort(view(x, j));
    for (TreeRow place = 0; place < rows_; ++place) {
      order_[j * rows_ + place] = sorted[place].row;
      places_[j * rows_ + sorted[place].row] = place;
    }
  }
}

void ColumnOrder::mark(const TreeRow* places, std::span<const TreeRow> rows) {
  if (bits_.size() > few_words) {
    for (const TreeRow row : rows) bits_[places[row] / 64] |= std::uint64_t{1} << (places[row] % 64);
    return;
  }
  FewBits marked{};
  for (const TreeRow row : rows) {
    FewBits bit;
    std::memcpy(&bit, &single_bits[places[row]], sizeof bit);
    marked |= bit;
  }
  for (std::size_t word = 0; word < few_words; ++word) bits_[word] = marked[word];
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
    mark(places, rows);
    // Every loop is as long for each column of a node, so the processor foresees where it ends.
    for (std::size_t word = 1; word < bits_.size(); ++word)
      before_[word] = before_[word - 1] + std::popcount(bits_[word - 1]);
    for (const TreeRow row : rows) {
      const TreeRow place = places[row];
      next[before_[place / 64] + std::popcount(bits_[place / 64] & ((std::uint64_t{1} << (place % 64)) - 1))] = row;
    }
    std::ranges::fill(bits_, 0);
  }
  return {sorted_.data(), rows.size()};
}

}  // namespace inkling
