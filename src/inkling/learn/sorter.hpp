#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace inkling {

/// Sorts one column after another in the same buffers. Forests and ranks sort every column at every fit, and a radix
/// sort is several times quicker at that than one whose comparisons the processor cannot predict.
class ColumnSorter {
 public:
  struct Entry {
    std::uint32_t key;
    std::uint32_t row;
  };

  /// The rows that have a value, ascending. Valid until the next call.
  std::span<const Entry> sort(std::span<const double> values);

 private:
  std::vector<Entry> entries_;
  std::vector<Entry> spare_;
};

}  // namespace inkling
