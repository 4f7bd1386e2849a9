#include "inkling/evaluation/class_metrics.hpp"
#include "inkling/study/analysis/correlations.hpp"
#include "inkling/study/analysis/performance.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

/// At a threshold that is fixed in advance, so that no model needs inner folds.
Json fixed_threshold_json(Evaluation evaluation, double threshold) {
  const Calibration rule{.offsets = {0, 0}, .threshold = threshold};
  for (auto& folds : evaluation.repeats) {
    for (Fold& fold : folds) fold.calls = rule.calls(fold.scores);
  }
  return {{"threshold", threshold},
          {"sensitivity", recall_of(evaluation, 1)},
          {"specificity", recall_of(evaluation, 0)},
          {"accuracy", accuracy_of(evaluation)}};
}

}  // namespace

void add_models(Json& results, const Trial& trial) {
  Json models = Json::array();
  for (const RecipeModel& model : trial.models) {
    const bool is_headline = models.empty();
    const Evaluation other =
        is_headline ? Evaluation{} : trial.evaluate(*model.step, trial.data, Detail::scores, model.name);
    const Evaluation& evaluation = is_headline ? trial.headline : other;
    models.push_back(compared_json(model.name, evaluation, trial.headline));
    models.back()["description"] = model.step->describe();
    if (trial.data.outcome.binary()) {
      models.back()["calls"] = fixed_threshold_json(evaluation, trial.protocol.threshold.value_or(0.5));
    } else if (trial.data.outcome.has_classes() && trial.models.size() > 1) {
      Json classes = performance_json(evaluation, trial.random.fork("bands"))["classes"];
      for (Json& own : classes) {
        for (const char* needs_inner_folds : {"calibration", "brier", "brier_skill"}) own.erase(needs_inner_folds);
      }
      models.back()["classes"] = std::move(classes);
      models.back()["accuracy"] = accuracy_of(evaluation);
    }
    add_scale_correlations(results, trial, model.name, evaluation);
  }
  add_q_values(models);
  results["models"] = std::move(models);
}

}  // namespace inkling
