#pragma once

#include <cmath>
#include <limits>

namespace inkling {

/// A measure that cannot be computed. It is written as an empty cell or JSON null, never as 0.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

inline bool is_missing(double value) { return std::isnan(value); }

/// Missing where the denominator is zero.
inline double ratio(double numerator, double denominator) {
  return denominator == 0 ? missing : numerator / denominator;
}

}  // namespace inkling
