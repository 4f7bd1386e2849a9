#include "inkling/stats/tests.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/base/missing.hpp"
#include "inkling/stats/distributions.hpp"

namespace inkling {
namespace {

double fisher_exact(const Matrix& counts) {
  const auto row = std::lround(counts.row(0).sum());
  const auto column = std::lround(counts.col(0).sum());
  const auto total = std::lround(counts.sum());
  const auto lowest = std::max(0L, row + column - total);
  // Each table's hypergeometric probability follows from the one before it.
  std::vector<double> log_odds{0};
  for (auto k = lowest; k < std::min(row, column); ++k) {
    const auto more = static_cast<double>((row - k) * (column - k));
    log_odds.push_back(log_odds.back() +
                       std::log(more / static_cast<double>((k + 1) * (total - row - column + k + 1))));
  }
  const double peak = std::ranges::max(log_odds);
  const double observed = log_odds[std::lround(counts(0, 0)) - lowest];
  double as_rare = 0;
  double all = 0;
  for (const double value : log_odds) {
    all += std::exp(value - peak);
    if (value <= observed + 1e-7) as_rare += std::exp(value - peak);
  }
  return as_rare / all;
}

}  // namespace

double rank_test(const std::vector<std::vector<double>>& groups) {
  std::vector<double> all;
  for (const auto& group : groups) all.insert(all.end(), group.begin(), group.end());
  const std::vector<double> ranked = ranks(all);
  const double centre = mean(ranked);
  double between = 0;
  double freedom = -1;
  std::size_t first = 0;
  for (const auto& group : groups) {
    const std::vector<double> own = present(std::span(ranked).subspan(first, group.size()));
    first += group.size();
    if (own.empty()) continue;
    between += static_cast<double>(own.size()) * std::pow(mean(own) - centre, 2);
    ++freedom;
  }
  return chi_squared_tail(ratio(between, variance(ranked)), freedom);
}

double count_test(const Matrix& counts) {
  Indices rows;
  Indices columns;
  for (Index i = 0; i < counts.rows(); ++i) {
    if (counts.row(i).sum() > 0) rows.push_back(i);
  }
  for (Index j = 0; j < counts.cols(); ++j) {
    if (counts.col(j).sum() > 0) columns.push_back(j);
  }
  if (rows.size() < 2 || columns.size() < 2) return missing;
  const Matrix used = counts(rows, columns);
  if (used.size() == 4) return fisher_exact(used);
  double statistic = 0;
  for (Index i = 0; i < used.rows(); ++i) {
    for (Index j = 0; j < used.cols(); ++j) {
      const double expected = used.row(i).sum() * used.col(j).sum() / used.sum();
      statistic += std::pow(used(i, j) - expected, 2) / expected;
    }
  }
  return chi_squared_tail(statistic, static_cast<double>((used.rows() - 1) * (used.cols() - 1)));
}

double correlation_test(double r, double pairs) {
  return pairs < 3 ? missing : student_two_sided(r * std::sqrt((pairs - 2) / (1 - r * r)), pairs - 2);
}

double corrected_paired_test(Values differences, double test_to_train) {
  const auto folds = static_cast<double>(present(differences).size());
  if (folds < 2) return missing;
  const double difference = mean(differences);
  if (difference == 0) return 1;
  return student_two_sided(difference / std::sqrt((1 / folds + test_to_train) * variance(differences)), folds - 1);
}

std::vector<double> benjamini_hochberg(Values p_values) {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < p_values.size(); ++i) {
    if (!is_missing(p_values[i])) order.push_back(i);
  }
  std::ranges::sort(order, {}, [&](std::size_t i) { return p_values[i]; });
  std::vector<double> adjusted(p_values.size(), missing);
  double least = 1;
  for (std::size_t rank = order.size(); rank > 0; --rank) {
    const std::size_t i = order[rank - 1];
    least = std::min(least, p_values[i] * static_cast<double>(order.size()) / static_cast<double>(rank));
    adjusted[i] = least;
  }
  return adjusted;
}

}  // namespace inkling
