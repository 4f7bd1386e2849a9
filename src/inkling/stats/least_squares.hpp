#pragma once

#include "inkling/base/matrix.hpp"
#include "inkling/stats/summary.hpp"

namespace inkling {

struct Coefficient {
  double value;
  double standard_error;
  double p_value;
};

/// The coefficient of `x` in the least-squares fit of `y` on an intercept, `x` and the columns of `others`, which may
/// be collinear. No value may be missing. Weights are people per row. Missing where `others` determine `x`.
Coefficient partial_slope(Values y, Values x, const Matrix& others, Values weights);

}  // namespace inkling
