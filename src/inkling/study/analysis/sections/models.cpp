#include "inkling/evaluation/class_metrics.hpp"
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

void keep_scores(const Analysis& analysis, const std::string& name, const Evaluation& evaluation, ScoredTable& scored) {
  const Outcome& outcome = evaluation.units.outcome;
  // Only the headline's scores are centred. Others can be pooled only where every fold has the same mix of classes.
  if (&evaluation != &analysis.headline && !outcome.binary()) return;
  const Matrix scores = pooled(evaluation, &Fold::centred);
  const Index first = analysis.kind().first_output();
  for (Index output = first; output < scores.cols(); ++output) {
    const Values own = view(scores, output);
    scored.scores.emplace_back(first + 1 == scores.cols() ? name : fmt::format("score for {}", outcome.names[output]),
                               std::vector(own.begin(), own.end()));
  }
}

}  // namespace

ScoredTable compare_models(const Analysis& analysis) {
  ScoredTable scored;
  Json& models = scored.table;
  for (const RecipeModel& model : analysis.models) {
    const bool is_headline = models.empty();
    const Evaluation other =
        is_headline ? Evaluation{} : analysis.evaluate(*model.step, analysis.data, Detail::scores, model.name);
    const Evaluation& evaluation = is_headline ? analysis.headline : other;
    models.push_back(compared_json(model.name, evaluation, analysis.headline));
    models.back()["description"] = model.step->describe();
    if (analysis.data.outcome.binary()) {
      models.back()["calls"] = fixed_threshold_json(evaluation, analysis.protocol.threshold.value_or(0.5));
    } else if (analysis.data.outcome.has_classes() && analysis.models.size() > 1) {
      Json classes = analysis.kind().performance(evaluation, {}, analysis.random.fork("bands"))["classes"];
      for (Json& own : classes) {
        for (const char* needs_inner_folds : {"calibration", "brier", "brier_skill"}) own.erase(needs_inner_folds);
      }
      models.back()["classes"] = std::move(classes);
      models.back()["accuracy"] = accuracy_of(evaluation);
    }
    keep_scores(analysis, model.name, evaluation, scored);
  }
  add_q_values(models);
  return scored;
}

}  // namespace inkling
