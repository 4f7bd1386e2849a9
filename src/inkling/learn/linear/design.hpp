#pragma once

#include "inkling/learn/linear/linear_model.hpp"

namespace inkling {

/// Weighted training rows, z = √weight × (x − centre), ready for L2-penalised fits. With more columns than rows,
/// slopes are held as zᵀ c, so that the work grows with the smaller of the two. Callers see only the coordinates c.
class Design {
 public:
  /// Without `centred` there is no free intercept.
  Design(const Matrix& x, const Vector& weights, bool centred = true);

  const Vector& weights() const { return weights_; }
  const Vector& roots() const { return roots_; }
  bool centred() const { return centred_; }
  bool dual() const { return z_.cols() > z_.rows(); }
  /// zᵀ z, or z zᵀ in the dual.
  const Matrix& gram() const { return gram_; }

  /// z × slopes.
  void push(const Matrix& coordinates, Matrix& rows) const;
  /// The coordinates of zᵀ × rows.
  void pull(const Matrix& rows, Matrix& coordinates) const;
  /// The dot product of the slopes that a and b stand for, given `push(a)`.
  double dot(const Matrix& a, const Matrix& pushed_a, const Matrix& b) const;
  /// `at_centre` holds the scores of a row at the centre.
  Coefficients coefficients(const Matrix& coordinates, const Vector& at_centre) const;

 private:
  Vector weights_;
  Vector roots_;
  bool centred_;
  Vector centre_;
  Matrix z_;
  Matrix gram_;
};

/// Minimises Σ weight × (target − score)² + penalty × |slopes|².
Coefficients fit_ridge(const Design& design, const Matrix& targets, double penalty);

}  // namespace inkling
