#include <cmath>

#include "inkling/base/parallel.hpp"
#include "inkling/stats/models/complete_rows.hpp"
#include "inkling/study/analysis/clinical/clinical.hpp"
#include "inkling/study/analysis/groups.hpp"

namespace inkling {
namespace {

/// The SD within groups, and Hedges' correction for a small sample.
double hedges_scale(const std::vector<double>& a, const std::vector<double>& b) {
  const auto freedom = static_cast<double>(a.size() + b.size() - 2);
  const double squares =
      variance(a) * static_cast<double>(a.size() - 1) + variance(b) * static_cast<double>(b.size() - 1);
  return ratio(1 - 3 / (4 * freedom - 1), std::sqrt(squares / freedom));
}

std::vector<Json> pairs_of_groups(const People& people, const Matrix& design, const Feature& feature, Values by_row) {
  const Index count = std::ssize(people.group_names);
  const CompleteRows known(design, people.once_each(people.numbers(by_row)));
  if (!known.can_estimate(count)) return {};
  std::vector<std::vector<double>> groups(count);
  for (std::size_t i = 0; i < known.rows.size(); ++i) groups[people.groups[known.rows[i]]].push_back(known.y[i]);
  const Regression fit = fit_least_squares(known.x, known.y, Errors::hc3);

  std::vector<Json> rows;
  for (Index reference = 0; reference < count; ++reference) {
    for (Index group = reference + 1; group < count; ++group) {
      if (groups[group].size() < 3 || groups[reference].size() < 3) continue;
      const auto [difference, p_value] =
          fit.contrast(Vector::Unit(known.x.cols(), group) - Vector::Unit(known.x.cols(), reference));
      const double scale = hedges_scale(groups[reference], groups[group]);
      rows.push_back({{"measure", feature.name},
                      {"unit", feature.unit},
                      {"group", people.group_names[group]},
                      {"reference", people.group_names[reference]},
                      {"participants", groups[group].size() + groups[reference].size()},
                      {"difference", difference},
                      {"hedges_g", Estimate{scale * difference.value, scale * difference.low, scale * difference.high}},
                      {"p_value", p_value}});
    }
  }
  return rows;
}

}  // namespace

Json group_differences(const Analysis& analysis) {
  const People people = people_of(analysis.data);
  const Index count = std::ssize(people.group_names);
  if (count < 2) return nullptr;
  const std::vector<const Variable*> covariates = covariates_of(analysis.cohort);
  const Matrix adjusted = Units{.rows = people.rows}.average(coded(covariates, analysis.cohort));
  Matrix design = Matrix::Zero(adjusted.rows(), count + adjusted.cols());
  for (Index person = 0; person < design.rows(); ++person) design(person, people.groups[person]) = 1;
  design.rightCols(adjusted.cols()) = adjusted;

  const FeatureTable& table = analysis.cohort.table;
  auto by_measure = parallel_map(table.features.size(), [&](std::size_t column) {
    return pairs_of_groups(people, design, table.features[column],
                           view(table.predictors.values, static_cast<Index>(column)));
  });
  Json rows = joined_rows(std::move(by_measure));
  if (rows.empty()) return nullptr;
  add_q_values(rows);
  return {{"adjusted_for", names_of(covariates)}, {"measures", std::move(rows)}};
}

}  // namespace inkling
