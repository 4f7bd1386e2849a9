#pragma once

#include <algorithm>
#include <cmath>

namespace inkling {

/// The step, at most `limit`, at which a convex function is about lowest, by Newton's method inside a bracket.
/// `first_slope` is its slope at 0, and `probe(step)` gives its slope and curvature. The last probe is at the result.
template <class Probe>
double lowest_along(double first_slope, double step, double limit, const Probe& probe) {
  double low = 0;
  double high = HUGE_VAL;
  for (int trial = 0;; ++trial) {
    const auto [slope, curvature] = probe(step);
    if (std::abs(slope) <= 0.02 * std::abs(first_slope) || (step == limit && slope < 0) || trial == 60) return step;
    (slope < 0 ? low : high) = step;
    step = std::min({step - slope / std::max(curvature, 1e-300), 10 * (step + 1), limit});
    if (step <= low || step >= high) step = std::isinf(high) ? std::min(2 * low, limit) : (low + high) / 2;
  }
}

}  // namespace inkling
