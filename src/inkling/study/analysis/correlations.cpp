#include "inkling/study/analysis/correlations.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "inkling/stats/correlation.hpp"
#include "inkling/stats/distributions.hpp"
#include "inkling/study/analysis/inputs.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

/// Each scale's total, or its items where it has no total. An outcome has its own, less biased figures.
std::vector<const Variable*> scales_to_correlate(const Trial& trial) {
  std::vector<const Variable*> variables;
  for (const Scale& scale : trial.cohort.scales.scales) {
    const bool has_total = find_variable(trial.cohort, scale.total.name) != nullptr;
    for (const ScaleItem& item : has_total ? std::vector{scale.total} : scale.items) {
      variables.push_back(find_variable(trial.cohort, item.name));
    }
  }
  std::erase_if(variables, [&](const Variable* variable) {
    return !variable || std::ranges::count(trial.data.outcome.names, variable->name) > 0;
  });
  return variables;
}

}  // namespace

Json correlation_json(const Units& units, Values scores, const Variable& variable) {
  constexpr double inflation = 2;
  const std::vector<double> values = units.average(variable.values);
  const Values weights = view(units.weights);
  double people = 0;
  for (Index unit = 0; unit < units.size(); ++unit)
    people += is_missing(scores[unit] + values[unit]) ? 0 : weights[unit];
  const double r = pearson(scores, values, weights);
  const double z = people > 3 ? std::atanh(r) * std::sqrt((people - 3) / inflation) : missing;
  Json json = correlation_estimate(r, people, inflation);
  json["p_value"] = 2 * normal_cdf(-std::abs(z));
  json["spearman"] = spearman(scores, values, weights);
  json["participants"] = std::lround(people);
  return json;
}

void add_scale_correlations(Json& results, const Trial& trial, const std::string& name, Values scores) {
  for (const Variable* scale : scales_to_correlate(trial)) {
    Json row{{"score", name}, {"scale", scale->name}};
    row.update(correlation_json(trial.headline.units, scores, *scale));
    results["scale_correlations"].push_back(std::move(row));
  }
  if (results.contains("scale_correlations")) add_q_values(results["scale_correlations"]);
}

void add_scale_correlations(Json& results, const Trial& trial, const std::string& name, const Evaluation& evaluation) {
  const Outcome& outcome = evaluation.units.outcome;
  // Only the headline's scores are centred. Others can be pooled only where every fold has the same mix of classes.
  if (&evaluation != &trial.headline && !outcome.binary()) return;
  const Matrix scores = pooled(evaluation, &Fold::centred);
  const bool one_score = outcome.binary() || scores.cols() == 1;
  for (Index output = outcome.binary() ? 1 : 0; output < scores.cols(); ++output) {
    add_scale_correlations(results, trial, one_score ? name : fmt::format("score for {}", outcome.names[output]),
                           view(scores, output));
  }
}

}  // namespace inkling
