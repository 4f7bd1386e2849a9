#include "inkling/study/analysis/performance.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/evaluation/class_metrics.hpp"
#include "inkling/evaluation/curves.hpp"
#include "inkling/evaluation/error_metrics.hpp"
#include "inkling/study/analysis/sections.hpp"
#include "inkling/study/analysis/verdict.hpp"

namespace inkling {
namespace {

constexpr std::size_t most_points_drawn = 1500;

/// Pairs of truth and prediction, sorted so that their order tells nothing about who they are, and thinned evenly.
Json points_json(Values truth, Values predictions) {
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

Json class_json(const Evaluation& evaluation, Index label, Random random) {
  const Estimate recall = recall_of(evaluation, label);
  const Estimate precision = precision_of(evaluation, label);
  Json json{{"name", evaluation.units.outcome.names[label]},
            {"participants", class_sizes(evaluation)[label]},
            {"recall", recall},
            {"precision", precision},
            {"f1", recall.value == 0 ? 0 : 2 * recall.value * precision.value / (recall.value + precision.value)},
            {"auc", auc_of(evaluation, label)},
            {"brier", squared_error_of(evaluation, label)},
            {"brier_skill", r_squared_of(evaluation, label)}};
  if (evaluation.units.outcome.binary() && label == 0) return json;
  json["roc"] = Json::array();
  for (const auto& [rate, sensitivity] : roc_band(evaluation, label, random)) {
    json["roc"].push_back({rate, sensitivity.value, sensitivity.low, sensitivity.high});
  }
  json["calibration"] = Json::array();
  for (const CalibrationBin& bin : calibration_curve(evaluation, label)) {
    json["calibration"].push_back({{"predicted", bin.predicted}, {"observed", bin.observed}, {"people", bin.people}});
  }
  return json;
}

Json classes_json(const Evaluation& evaluation, Random random) {
  Json json{{"accuracy", accuracy_of(evaluation)}, {"balanced_accuracy", balanced_accuracy_of(evaluation)}};
  const Matrix confusion = confusion_of(evaluation);
  for (Index label = 0; label < confusion.rows(); ++label) {
    json["classes"].push_back(class_json(evaluation, label, random));
    json["confusion"].push_back(std::vector<double>(confusion.row(label).begin(), confusion.row(label).end()));
  }
  if (evaluation.units.outcome.binary()) {
    json["sensitivity"] = recall_of(evaluation, 1);
    json["specificity"] = recall_of(evaluation, 0);
    json["brier"] = squared_error_of(evaluation, 1);
    json["points"] = points_json(evaluation.units.truth(1), view(pooled(evaluation, &Fold::scores), 1));
  }
  return json;
}

Json target_json(const Evaluation& evaluation, Index target) {
  const Estimate pearson = pearson_of(evaluation, target);
  return {{"name", evaluation.units.outcome.names[target]},
          {"r2", r_squared_of(evaluation, target)},
          {"mse", squared_error_of(evaluation, target)},
          {"rmse", root_squared_error_of(evaluation, target)},
          {"mae", absolute_error_of(evaluation, target)},
          {"pearson", pearson},
          {"pearson_squared", pearson.value * pearson.value},
          {"spearman", spearman_of(evaluation, target)},
          {"points", points_json(evaluation.units.truth(target), view(pooled(evaluation, &Fold::scores), target))}};
}

/// Adds each correlation's one-sided permutation p-value, and its q-value among the targets.
void add_correlation_tests(Json& targets, const Json& p_values) {
  std::size_t offset = 0;
  for (const char* name : {"pearson", "spearman"}) {
    Json family = Json::array();
    for (std::size_t i = 0; i < targets.size(); ++i) family.push_back({{"p_value", p_values[2 * i + offset]}});
    add_q_values(family);
    for (std::size_t i = 0; i < targets.size(); ++i) targets[i][name].update(family[i]);
    ++offset;
  }
}

/// Whether the evaluation showed that each output can be predicted at all.
std::vector<bool> outputs_shown(const Json& results, const Json& performance) {
  const std::size_t outputs = results["outcome"]["names"].size();
  std::vector<bool> shown(outputs, results["verdict"] != Json(Verdict::no_skill));
  for (std::size_t i = 0; i < outputs && outputs > 1 && performance.contains("targets"); ++i) {
    const Json& target = performance["targets"][i];
    const double q_value = number_in(target["pearson"]["q_value"]);
    const double lowest =
        std::fmax(number_in(target["pearson"]["interval"][0]), number_in(target["r2"]["interval"][0]));
    shown[i] = number_in(target["r2"]["value"]) > 0 && (is_missing(q_value) ? lowest > 0 : q_value <= 0.05);
  }
  return shown;
}

}  // namespace

Json performance_json(const Evaluation& evaluation, Random random) {
  const Outcome& outcome = evaluation.units.outcome;
  if (outcome.has_classes()) return classes_json(evaluation, random);
  Json json;
  for (Index target = 0; target < std::ssize(outcome.names); ++target) {
    json["targets"].push_back(target_json(evaluation, target));
  }
  return json;
}

void add_performance(Json& results, const Trial& trial) {
  Json performance = performance_json(trial.headline, trial.random.fork("bands"));
  if (trial.data.outcome.binary()) performance["threshold"] = trial.final_model.calibration.threshold;
  if (!trial.data.outcome.has_classes()) {
    add_correlation_tests(performance["targets"], results["permutation"]["correlation_p_values"]);
  }
  results["permutation"].erase("correlation_p_values");
  performance["shown"] = outputs_shown(results, performance);
  results["performance"] = std::move(performance);
}

}  // namespace inkling
