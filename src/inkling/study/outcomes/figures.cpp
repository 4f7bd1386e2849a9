#include "inkling/study/outcomes/figures.hpp"

#include <algorithm>

#include "inkling/base/missing.hpp"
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
  for (const Json& row : rows)
    p_values.push_back(row.value("p_value", Json()).is_number() ? row["p_value"].get<double>() : missing);
  const std::vector<double> q_values = benjamini_hochberg(p_values);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].contains("p_value")) rows[i]["q_value"] = q_values[i];
  }
}

Json joined_rows(std::vector<std::vector<Json>> parts) {
  Json rows = Json::array();
  for (std::vector<Json>& part : parts) std::ranges::move(part, std::back_inserter(rows));
  return rows;
}

Json points_json(Values truth, Values predictions) {
  constexpr std::size_t most_points_drawn = 1500;
  std::vector<std::pair<double, double>> points;
  for (std::size_t i = 0; i < truth.size(); ++i) {
    if (!is_missing(truth[i] + predictions[i])) points.emplace_back(truth[i], predictions[i]);
  }
  std::ranges::sort(points);
  const std::size_t count = std::min(points.size(), most_points_drawn);
  Json drawn = Json::array();
  for (std::size_t i = 0; i < count; ++i) drawn.push_back(points[i * points.size() / count]);
  return drawn;
}

}  // namespace inkling
