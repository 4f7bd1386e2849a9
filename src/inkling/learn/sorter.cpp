#include "inkling/learn/sorter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "inkling/base/missing.hpp"

namespace inkling {
namespace {

constexpr std::size_t most_counted = 256;

/// The first 32 bits of a number, changed so that they sort as it does.
std::uint32_t sort_key(std::uint32_t bits) { return bits ^ (0x80000000U | (0U - (bits >> 31U))); }
std::uint32_t sort_key(double value) {
  return sort_key(static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(value) >> 32U));
}

/// Puts each entry after as many others as have a smaller key. The keys must differ.
void place_by_counting(std::span<const ColumnSorter::Entry> entries, ColumnSorter::Entry* sorted) {
  constexpr std::size_t block = 32;
  alignas(32) std::array<std::int32_t, most_counted> keys{};
  for (std::size_t i = 0; i < entries.size(); ++i) keys[i] = static_cast<std::int32_t>(entries[i].key ^ 0x80000000U);
  for (std::size_t first = 0; first < entries.size(); first += block) {
    std::array<std::int32_t, block> places{};
    for (const std::int32_t other : std::span(keys).first(entries.size())) {
#pragma GCC unroll 32
      for (std::size_t i = 0; i < block; ++i) places[i] += other < keys[first + i];
    }
    for (std::size_t i = 0; i < std::min(block, entries.size() - first); ++i) sorted[places[i]] = entries[first + i];
  }
}

}  // namespace

std::span<const ColumnSorter::Entry> ColumnSorter::sort(std::span<const double> values) {
  if (values.size() <= most_counted) {
    sort_by_counting(values);
  } else {
    sort_by_digits(values);
  }
  return entries_;
}

void ColumnSorter::sort_by_counting(std::span<const double> values) {
  spare_.resize(values.size());
  std::size_t count = 0;
  for (std::uint32_t row = 0; row < values.size(); ++row) {
    if (is_missing(values[row])) continue;
    // The row takes the place of the last 8 bits, so that no two keys are the same.
    spare_[count++] = {(sort_key(std::bit_cast<std::uint32_t>(static_cast<float>(values[row]))) & ~255U) | row, row};
  }
  entries_.resize(count);
  place_by_counting(std::span(spare_).first(count), entries_.data());
  // Values that share their first 24 bits may still be out of order.
  for (std::size_t i = 1; i < count; ++i) {
    for (std::size_t j = i; j > 0 && values[entries_[j].row] < values[entries_[j - 1].row]; --j) {
      std::swap(entries_[j], entries_[j - 1]);
    }
  }
}

void ColumnSorter::sort_by_digits(std::span<const double> values) {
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
}

}  // namespace inkling
