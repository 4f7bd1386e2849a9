#include <set>

#include "inkling/stats/correlation.hpp"
#include "inkling/stats/tests.hpp"
#include "inkling/study/analysis/groups.hpp"
#include "inkling/study/analysis/inputs.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

constexpr int most_measures_correlated = 40;

}  // namespace

/// Between people's means, since the p-value needs independent pairs.
void add_correlations(Json& results, const Trial& trial) {
  const People people = people_of(trial.data);
  std::vector<std::string> names;
  std::vector<std::vector<double>> means;
  const auto add = [&](const std::string& name, Values by_row) {
    std::vector<double> own = people.numbers(by_row);
    if (!(standard_deviation(own) > 0)) return;
    names.push_back(name);
    means.push_back(std::move(own));
  };
  const Variable* outcome = find_variable(trial.cohort, trial.cohort.outcome_column);
  if (outcome && outcome->levels.empty()) add(outcome->name, outcome->values);

  std::set<std::string> strongest;
  for (const Json& feature : results["features"]) {
    if (feature["predictor"] == true && strongest.size() < most_measures_correlated) {
      strongest.insert(feature["name"].get<std::string>());
    }
  }
  const Predictors& measures = trial.data.predictors;
  for (Index j = 0; j < measures.values.cols(); ++j) {
    if (strongest.contains(measures.columns[j].name)) add(measures.columns[j].name, view(measures.values, j));
  }

  Json pairs = Json::array();
  for (std::size_t i = 0; i < means.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      double both = 0;
      for (std::size_t k = 0; k < people.rows.size(); ++k) both += is_missing(means[i][k] + means[j][k]) ? 0 : 1;
      const double r = pearson(means[i], means[j]);
      pairs.push_back({{"row", i}, {"column", j}, {"r", r}, {"p_value", correlation_test(r, both)}});
    }
  }
  if (pairs.empty()) return;
  add_q_values(pairs);
  results["correlations"] = {{"names", names}, {"pairs", std::move(pairs)}};
}

}  // namespace inkling
