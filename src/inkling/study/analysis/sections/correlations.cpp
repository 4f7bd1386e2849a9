#include <set>

#include "inkling/stats/correlation.hpp"
#include "inkling/stats/tests.hpp"
#include "inkling/study/analysis/groups.hpp"
#include "inkling/study/analysis/sections.hpp"
#include "inkling/study/cohort/inputs.hpp"

namespace inkling {
namespace {

constexpr int most_measures_correlated = 40;

}  // namespace

/// Between people's means, since the p-value needs independent pairs.
Json correlations_json(const Analysis& analysis, const FeatureTests& features) {
  const People people = people_of(analysis.data);
  std::vector<std::string> names;
  std::vector<std::vector<double>> means;
  const auto add = [&](const std::string& name, Values by_row) {
    std::vector<double> own = people.once_each(people.numbers(by_row));
    if (!(standard_deviation(own) > 0)) return;
    names.push_back(name);
    means.push_back(std::move(own));
  };
  const Variable* outcome = find_variable(analysis.cohort, analysis.cohort.outcome_column);
  if (outcome && outcome->levels.empty()) add(outcome->name, outcome->values);

  std::set<std::string> strongest;
  for (const Index column : features.order) {
    const Feature& feature = analysis.cohort.table.features[column];
    if (feature.predictor && strongest.size() < most_measures_correlated) strongest.insert(feature.name);
  }
  const Predictors& measures = analysis.data.predictors;
  for (Index j = 0; j < measures.values.cols(); ++j) {
    if (strongest.contains(measures.columns[j].name)) add(measures.columns[j].name, view(measures.values, j));
  }

  Json pairs = Json::array();
  for (std::size_t i = 0; i < means.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double both = complete_pairs(means[i], means[j]);
      const double r = pearson(means[i], means[j]);
      pairs.push_back({{"row", i}, {"column", j}, {"r", r}, {"p_value", correlation_test(r, both)}});
    }
  }
  if (pairs.empty()) return nullptr;
  add_q_values(pairs);
  return {{"names", names}, {"pairs", std::move(pairs)}};
}

}  // namespace inkling
