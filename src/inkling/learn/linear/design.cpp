#include "inkling/learn/linear/design.hpp"

#include "inkling/learn/algebra.hpp"

namespace inkling {

Design::Design(const Matrix& x, const Vector& weights, bool centred)
    : weights_(weights),
      roots_(weights.cwiseSqrt()),
      centred_(centred),
      centre_(centred ? weighted_means(x, weights) : Vector::Zero(x.cols())),
      z_(weighted_deviations(x, centre_, weights)),
      gram_(smaller_gram(z_)) {
  // Centred or repeated rows leave coordinates that stand for no slope at all, and a solver would let them run away.
  if (dual()) gram_.diagonal().array() += 1e-14 * gram_.trace();
}

void Design::push(const Matrix& coordinates, Matrix& rows) const {
  const Matrix& map = dual() ? gram_ : z_;
  rows.resize(z_.rows(), coordinates.cols());
  for (Index j = 0; j < rows.cols(); ++j) rows.col(j).noalias() = map * coordinates.col(j);
}

void Design::pull(const Matrix& rows, Matrix& coordinates) const {
  if (dual()) {
    coordinates = rows;
    return;
  }
  coordinates.resize(z_.cols(), rows.cols());
  for (Index j = 0; j < rows.cols(); ++j) coordinates.col(j).noalias() = z_.transpose() * rows.col(j);
}

double Design::dot(const Matrix& a, const Matrix& pushed_a, const Matrix& b) const {
  return (dual() ? pushed_a : a).cwiseProduct(b).sum();
}

Coefficients Design::coefficients(const Matrix& coordinates, const Vector& at_centre) const {
  Coefficients result{dual() ? cross_product(z_, coordinates) : coordinates, at_centre};
  for (Index j = 0; j < at_centre.size(); ++j) result.intercepts[j] -= result.slopes.col(j).dot(centre_);
  return result;
}

Coefficients fit_ridge(const Design& design, const Matrix& targets, double penalty) {
  const Vector means = weighted_means(targets, design.weights());
  Matrix coordinates;
  design.pull(weighted_deviations(targets, means, design.weights()), coordinates);
  Matrix system = design.gram();
  system.diagonal().array() += penalty;
  factorise(system);
  for (Index j = 0; j < coordinates.cols(); ++j) solve_factorised(system, coordinates.col(j));
  return design.coefficients(coordinates, means);
}

}  // namespace inkling
