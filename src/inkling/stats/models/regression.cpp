#include "inkling/stats/models/regression.hpp"

#include <algorithm>
#include <cmath>

#include <Eigen/Cholesky>

#include "inkling/stats/distributions.hpp"

namespace inkling {
namespace {

Matrix inverse_of(const Matrix& symmetric) {
  return symmetric.ldlt().solve(Matrix::Identity(symmetric.rows(), symmetric.cols()));
}

Matrix sandwich(const Matrix& bread, const Matrix& x, const Vector& residuals) {
  const Matrix influence = (residuals.asDiagonal() * x) * bread;
  return influence.transpose() * influence;
}

}  // namespace

Effect effect_of(double value, double standard_error, double freedom) {
  const double margin = student_quantile(0.975, freedom) * standard_error;
  if (!std::isfinite(margin) || margin == 0) return {{value}};
  return {{value, value - margin, value + margin}, student_two_sided(value / standard_error, freedom)};
}

Effect Regression::contrast(const Vector& weights) const {
  return effect_of(weights.dot(coefficients), std::sqrt(weights.dot(covariance * weights)), freedom);
}

Indices independent_columns(const Matrix& x) {
  Indices kept;
  std::vector<Vector> basis;
  for (Index j = 0; j < x.cols(); ++j) {
    Vector rest = x.col(j);
    for (const Vector& direction : basis) rest -= direction.dot(rest) * direction;
    if (!(rest.norm() > 1e-7 * x.col(j).norm())) continue;
    basis.push_back(rest.normalized());
    kept.push_back(j);
  }
  return kept;
}

Regression fit_least_squares(const Matrix& x, Values y, Errors errors) {
  const Eigen::Map<const Vector> truth(y.data(), x.rows());
  const Matrix bread = inverse_of(x.transpose() * x);
  Regression fit{.coefficients = bread * (x.transpose() * truth), .freedom = static_cast<double>(x.rows() - x.cols())};
  const Vector residuals = truth - x * fit.coefficients;
  fit.residual_sd = std::sqrt(residuals.squaredNorm() / fit.freedom);
  if (errors == Errors::classical) {
    fit.covariance = fit.residual_sd * fit.residual_sd * bread;
    return fit;
  }
  // The only person at a site is fitted exactly, and says nothing of the error.
  const Vector free = 1 - (x * bread).cwiseProduct(x).rowwise().sum().array();
  fit.covariance = sandwich(bread, x, (free.array() > 1e-8).select(residuals.cwiseQuotient(free), 0));
  return fit;
}

Regression fit_logistic(const Matrix& x, Values y, Values weights, const Vector& offset) {
  const Eigen::Map<const Vector> truth(y.data(), x.rows());
  const Eigen::Map<const Vector> weight(weights.data(), x.rows());
  Regression fit{.coefficients = Vector::Zero(x.cols()), .freedom = static_cast<double>(x.rows() - x.cols())};
  for (int iteration = 0; iteration < 40; ++iteration) {
    const Vector p = (x * fit.coefficients + offset).unaryExpr(&logistic);
    const Vector residuals = weight.cwiseProduct(truth - p);
    const Vector curvature = weight.array() * p.array() * (1 - p.array());
    const Matrix bread = inverse_of(x.transpose() * (curvature.asDiagonal() * x));
    const Vector step = bread * (x.transpose() * residuals);
    const double move = (x * step).cwiseAbs().maxCoeff();
    fit.covariance = sandwich(bread, x, residuals);
    if (move < 1e-8 && curvature.sum() > 1e-6) return fit;
    fit.coefficients += step * std::min(1.0, 5 / move);
  }
  fit.coefficients.setConstant(missing);
  return fit;
}

}  // namespace inkling
