#pragma once

#include "inkling/base/matrix.hpp"
#include "inkling/stats/intervals.hpp"

namespace inkling {

/// An estimate with its interval, and the two-sided test that it is zero.
struct Effect {
  Estimate estimate;
  double p_value = missing;
};

/// By Student's t.
Effect effect_of(double value, double standard_error, double freedom);

struct Regression {
  Vector coefficients;
  Matrix covariance;
  double freedom = 0;
  double residual_sd = missing;

  /// Of the sum of the coefficients times these weights.
  Effect contrast(const Vector& weights) const;
  Effect coefficient(Index j) const { return contrast(Vector::Unit(coefficients.size(), j)); }
};

/// In order, the columns that the ones before them do not determine.
Indices independent_columns(const Matrix& x);

enum class Errors { classical, hc3 };

/// The columns are independent, fewer than the rows, and hold any intercept.
Regression fit_least_squares(const Matrix& x, Values y, Errors errors);

/// Of 0 and 1 on such columns, with `offset` added to the log odds. The covariance is the sandwich's, so that it holds
/// for any weights. The coefficients are missing where the classes separate.
Regression fit_logistic(const Matrix& x, Values y, Values weights, const Vector& offset);

}  // namespace inkling
