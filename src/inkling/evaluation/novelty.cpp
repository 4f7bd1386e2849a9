#include "inkling/evaluation/novelty.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/base/missing.hpp"
#include "inkling/stats/summary.hpp"

namespace inkling {
namespace {

constexpr double ordinary_share = 0.975;

struct Oddness {
  double largest = 0;
  double overall = 0;
  Index column = 0;
};

Oddness oddness_of(const Familiarity& usual, const Matrix& values, Index row) {
  Oddness oddness;
  double count = 0;
  for (Index column = 0; column < values.cols(); ++column) {
    const double z = std::abs(ratio(values(row, column) - usual.means[column], usual.sds[column]));
    if (is_missing(z)) continue;
    oddness.overall += z * z;
    ++count;
    if (z <= oddness.largest) continue;
    oddness.largest = z;
    oddness.column = column;
  }
  oddness.overall = std::sqrt(oddness.overall / std::max(count, 1.0));
  return oddness;
}

/// For each column, the weighted count, sum and sum of squares of some rows about `centre`.
Matrix power_sums(const Matrix& values, const Indices& rows, const std::vector<double>& centre) {
  Matrix sums = Matrix::Zero(3, values.cols());
  const double weight = 1 / static_cast<double>(rows.size());
  for (Index column = 0; column < values.cols(); ++column) {
    for (const Index row : rows) {
      const double value = values(row, column) - centre[column];
      if (!is_missing(value)) sums.col(column) += weight * Eigen::Vector3d(1, value, value * value);
    }
  }
  return sums;
}

Familiarity from_power_sums(const Matrix& sums, const std::vector<double>& centre) {
  Familiarity usual;
  for (Index column = 0; column < sums.cols(); ++column) {
    const double shift = ratio(sums(1, column), sums(0, column));
    const double squares = ratio(sums(2, column), sums(0, column));
    const double spread = squares - shift * shift;
    usual.means.push_back(centre[column] + shift);
    usual.sds.push_back(spread > 1e-10 * squares ? std::sqrt(spread) : 0);
  }
  return usual;
}

}  // namespace

std::optional<Index> Familiarity::unusual_column(const Matrix& values, Index row) const {
  const Oddness oddness = oddness_of(*this, values, row);
  if (oddness.largest > largest_limit || oddness.overall > overall_limit) return oddness.column;
  return std::nullopt;
}

Familiarity learn_familiarity(const Predictors& training) {
  const Matrix& values = training.values;
  std::vector<double> centre(values.cols());
  for (Index column = 0; column < values.cols(); ++column) centre[column] = median(view(values, column));
  const std::vector<Indices> people = rows_by_participant(training.participants);
  Matrix sums = Matrix::Zero(3, values.cols());
  for (const Indices& rows : people) sums += power_sums(values, rows, centre);

  // Each person is judged against the others alone, as a new person will be.
  std::vector<double> largest;
  std::vector<double> overall;
  for (const Indices& rows : people) {
    const Familiarity others = from_power_sums(sums - power_sums(values, rows, centre), centre);
    for (const Index row : rows) {
      const Oddness oddness = oddness_of(others, values, row);
      largest.push_back(oddness.largest);
      overall.push_back(oddness.overall);
    }
  }
  Familiarity usual = from_power_sums(sums, centre);
  const double share = std::min(1.0, ordinary_share * (1 + 1 / static_cast<double>(people.size())));
  usual.largest_limit = quantile(largest, share);
  usual.overall_limit = quantile(overall, share);
  return usual;
}

}  // namespace inkling
