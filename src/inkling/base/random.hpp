#pragma once

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <string_view>
#include <utility>

namespace inkling {

/// A seeded stream (SplitMix64). The standard distributions differ between libraries, so it has its own.
/// Give each parallel job `fork(its index)`, and results will not depend on the threads.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

  /// An independent stream. Forking leaves this one as it was.
  Random fork(std::uint64_t index) const { return Random(state_ ^ mix(index + increment)); }
  Random fork(std::string_view purpose) const;

  std::uint64_t next() { return mix(state_ += increment); }
  /// In [0, 1).
  double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  /// In [0, bound).
  std::size_t below(std::size_t bound) { return static_cast<std::size_t>(uniform() * static_cast<double>(bound)); }
  bool chance(double probability) { return uniform() < probability; }
  double normal(double mean = 0, double sd = 1);

  template <std::ranges::random_access_range Range>
  void shuffle(Range& values) {
    for (std::size_t i = std::ranges::size(values); i > 1; --i) std::swap(values[i - 1], values[below(i)]);
  }

 private:
  static constexpr std::uint64_t increment = 0x9E3779B97F4A7C15;

  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EB;
    return z ^ (z >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace inkling
