#include "inkling/learn/sorter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "inkling/base/missing.hpp"

namespace inkling {
namespace {

/// The first 32 bits of a number, changed so that they sort as it does.
std::uint32_t sort_key(double value) {
  const auto bits = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(value) >> 32U);
  return bits ^ (0x80000000U | (0U - (bits >> 31U)));
}

}  // namespace

std::span<const ColumnSorter::Entry> ColumnSorter::sort(std::span<const double> values) {
  std::array<std::array<std::uint32_t, 256>, 4> starts{};
  entries_.resize(values.size());
  std::size_t count = 0;
  for (std::uint32_t row = 0; row < values.size(); ++row) {
    if (is_missing(values[row])) continue;
    const std::uint32_t key = sort_key(values[row]);
    entries_[count++] = {key, row};
    for (unsigned digit = 0; digit < 4; ++digit) ++starts[digit][(key >> (8 * digit)) & 255U];
  }
  entries_.resize(count);
  spare_.resize(count);
  for (unsigned digit = 0; digit < 4; ++digit) {
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts[digit]) total += std::exchange(start, total);
    for (const Entry entry : entries_) spare_[starts[digit][(entry.key >> (8 * digit)) & 255U]++] = entry;
    entries_.swap(spare_);
  }
  // Values that share their first 32 bits may still be out of order.
  const auto value_of = [&](Entry entry) { return values[entry.row]; };
  if (!std::ranges::is_sorted(entries_, {}, value_of)) std::ranges::sort(entries_, {}, value_of);
  return entries_;
}

}  // namespace inkling
