#include <algorithm>
#include <numeric>

#include "inkling/study/analysis/groups.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

constexpr std::size_t features_drawn = 9;

/// Each person's group (or outcome) and value, sorted so that no two features' points can be linked by their order.
Json feature_points(const People& people, Values by_row) {
  const std::vector<double> values = people.numbers(by_row);
  std::vector<std::pair<double, double>> points;
  for (std::size_t person = 0; person < values.size(); ++person) {
    const double outcome = people.levels.empty() ? static_cast<double>(people.groups[person]) : people.levels[person];
    if (!is_missing(values[person] + outcome)) points.emplace_back(outcome, values[person]);
  }
  std::ranges::sort(points);
  return points;
}

}  // namespace

FeatureTests test_features(const Analysis& analysis) {
  const FeatureTable& table = analysis.cohort.table;
  const People people = people_of(analysis.data);
  Json features = Json::array();
  std::vector<double> p_values;
  for (Index column = 0; column < table.predictors.values.cols(); ++column) {
    const Feature& feature = table.features[column];
    features.push_back({{"name", table.predictors.columns[column].name},
                        {"unit", feature.unit},
                        {"definition", feature.definition},
                        {"predictor", feature.predictor}});
    const NumberSummary summary = describe_number(people, view(table.predictors.values, column));
    features.back().update(summary.json());
    const double p_value = summary.p_value;
    p_values.push_back(is_missing(p_value) ? HUGE_VAL : p_value);
  }
  add_q_values(features);

  Indices order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Index column) { return p_values[column]; });
  Json sorted = Json::array();
  for (const Index column : order) {
    if (sorted.size() < features_drawn && p_values[column] <= 1) {
      features[column]["points"] = feature_points(people, view(table.predictors.values, column));
    }
    sorted.push_back(std::move(features[column]));
  }
  return {std::move(order), std::move(sorted)};
}

}  // namespace inkling
