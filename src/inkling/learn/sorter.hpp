#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace inkling {

/// Sorts one column after another in the same buffers. Forests and ranks sort every column at every fit, and sorts
/// without branches are several times quicker at that than one whose comparisons the processor cannot predict.
class ColumnSorter {
 public:
  struct Entry {
    std::uint32_t key;
    std::uint32_t row;
  };

  /// The rows that have a value, ascending. Valid until the next call.
  std::span<const Entry> sort(std::span<const double> values);

 private:
  /// Compares every pair, many at a time, which for a small cohort is less work than a radix sort's tables.
  void sort_by_counting(std::span<const double> values);
  void sort_by_digits(std::span<const double> values);

  std::vector<Entry> entries_;
  std::vector<Entry> spare_;
};

}  // namespace inkling
