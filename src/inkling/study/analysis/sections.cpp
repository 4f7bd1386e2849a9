#include "inkling/study/analysis/sections.hpp"

#include "inkling/evaluation/headline.hpp"
#include "inkling/stats/tests.hpp"

namespace inkling {

void to_json(Json& json, const Estimate& estimate) {
  json = {{"value", estimate.value}, {"interval", {estimate.low, estimate.high}}};
}

Json headline_json(const Evaluation& evaluation) {
  Json json{{"metric", headline_metric(evaluation.units.outcome)}};
  json.update(Json(headline_of(evaluation)));
  json["participants"] = people_scored(evaluation);
  return json;
}

Json compared_json(const std::string& name, const Evaluation& evaluation, const Evaluation& reference) {
  Json json{{"name", name}};
  json.update(headline_json(evaluation));
  if (&evaluation == &reference) return json;
  const Difference difference = compare(evaluation, reference);
  json["difference"] = difference.value;
  json["p_value"] = difference.p_value;
  return json;
}

void add_q_values(Json& rows) {
  std::vector<double> p_values;
  for (const Json& row : rows) p_values.push_back(row.contains("p_value") ? number_in(row["p_value"]) : missing);
  const std::vector<double> q_values = benjamini_hochberg(p_values);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].contains("p_value")) rows[i]["q_value"] = q_values[i];
  }
}

double number_in(const Json& json) { return json.is_number() ? json.get<double>() : missing; }

void add_warning(Json& results, const Trial& trial, const std::string& message) {
  results["warnings"].push_back(message);
  trial.progress.warn(message);
}

}  // namespace inkling
