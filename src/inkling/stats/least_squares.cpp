#include "inkling/stats/least_squares.hpp"

#include <cmath>

#include "inkling/base/missing.hpp"
#include "inkling/stats/distributions.hpp"

namespace inkling {

Coefficient partial_slope(Values y, Values x, const Matrix& others, Values weights) {
  const auto as_vector = [](Values values) { return Eigen::Map<const Vector>(values.data(), std::ssize(values)); };
  const Vector root = as_vector(weights).cwiseSqrt();

  // Frisch–Waugh: take the intercept and the other columns out of both sides, then fit a line through the origin.
  std::vector<Vector> basis;
  const auto remainder = [&](Values values) {
    Vector rest = as_vector(values).cwiseProduct(root);
    const double size = rest.norm();
    for (const Vector& direction : basis) rest -= direction.dot(rest) * direction;
    if (rest.norm() <= 1e-10 * size) rest.setZero();
    return rest;
  };
  basis.push_back(root.normalized());
  for (Index j = 0; j < others.cols(); ++j) {
    const Vector rest = remainder(view(others, j));
    if (rest.norm() > 0) basis.push_back(rest.normalized());
  }
  const Vector own_x = remainder(x);
  const Vector own_y = remainder(y);

  const double slope = ratio(own_x.dot(own_y), own_x.squaredNorm());
  const double freedom = root.squaredNorm() - static_cast<double>(basis.size()) - 1;
  const double error = std::sqrt((own_y - slope * own_x).squaredNorm() / freedom / own_x.squaredNorm());
  return {slope, error, student_two_sided(slope / error, freedom)};
}

}  // namespace inkling
