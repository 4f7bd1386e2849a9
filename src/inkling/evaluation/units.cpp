#include "inkling/evaluation/units.hpp"

#include <algorithm>

#include "inkling/base/missing.hpp"
#include "inkling/stats/summary.hpp"

namespace inkling {
namespace {

bool outcome_is_fixed(const Matrix& outcome, const Indices& rows) {
  for (Index target = 0; target < outcome.cols(); ++target) {
    const double first = outcome(rows.front(), target);
    for (const Index row : rows) {
      if (outcome(row, target) != first && !(is_missing(first) && is_missing(outcome(row, target)))) return false;
    }
  }
  return true;
}

}  // namespace

double mean_over(std::span<const double> values, const Indices& rows) {
  return rows.size() == 1 ? values[rows.front()] : mean(pick(values, rows));
}

std::vector<double> Units::average(std::span<const double> by_row) const {
  std::vector<double> means(rows.size());
  std::ranges::transform(rows, means.begin(), [&](const Indices& own) { return mean_over(by_row, own); });
  return means;
}

Matrix Units::average(const Matrix& by_row) const {
  Matrix means(size(), by_row.cols());
  for (Index column = 0; column < means.cols(); ++column) {
    std::ranges::copy(average(view(by_row, column)), means.col(column).begin());
  }
  return means;
}

std::vector<double> Units::truth(Index output) const {
  std::vector<double> values(size());
  for (Index unit = 0; unit < size(); ++unit) {
    values[unit] =
        outcome.has_classes() ? static_cast<double>(outcome.class_of(unit) == output) : outcome.values(unit, output);
  }
  return values;
}

Units units_of(const Dataset& data) {
  Units units{.rows = rows_by_participant(data.predictors.participants)};
  if (!std::ranges::all_of(units.rows,
                           [&](const Indices& rows) { return outcome_is_fixed(data.outcome.values, rows); })) {
    units.rows.clear();
    for (Index row = 0; row < data.rows(); ++row) units.rows.push_back({row});
  }
  Indices firsts;
  for (const Indices& rows : units.rows) firsts.push_back(rows.front());
  units.participants = pick(data.predictors.participants, firsts);
  units.weights = participant_weights(units.participants);
  units.outcome = data.outcome.take_rows(firsts);
  return units;
}

}  // namespace inkling
