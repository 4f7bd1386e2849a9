#include "inkling/study/analysis/run.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "inkling/evaluation/headline.hpp"
#include "inkling/study/analysis/experiments.hpp"
#include "inkling/study/analysis/inputs.hpp"
#include "inkling/study/analysis/predictions.hpp"
#include "inkling/study/analysis/sections.hpp"
#include "inkling/study/model/saved_model.hpp"

namespace inkling {
namespace {

constexpr std::array result_sections{
    add_flow,        add_cohort_table,  add_text_checks, add_quality,     add_leak_warnings,     add_external,
    add_headline,    add_performance,   add_baselines,   add_models,      add_modalities,        add_subgroups,
    add_confounders, add_feature_tests, add_drivers,     add_experiments, add_optional_analyses, add_compared_recipes,
    add_matched,     add_motor,         add_audit,       add_methods,     add_checklist,
};

Json protocol_json(const Trial& trial) {
  const Protocol& protocol = trial.protocol;
  constexpr std::array kinds{"folds", "leave_one_out", "holdout"};
  return {{"kind", kinds.at(static_cast<std::size_t>(protocol.kind))},
          {"folds", trial.plan.front().size()},
          {"repeats", trial.plan.size()},
          {"test_share", protocol.kind == Protocol::Kind::holdout ? protocol.test_share : missing},
          {"inner_folds", protocol.inner_folds},
          {"threshold", protocol.threshold ? Json(*protocol.threshold) : Json("youden")},
          {"permutations", protocol.permutations},
          {"permutation_repeats", protocol.permutation_repeats}};
}

/// The motor network's file is the one path that a recipe can hold, in a step at any depth.
void hide_network_paths(Json& settings) {
  if (!settings.is_structured()) return;
  if (settings.contains("network") && settings["network"].is_string()) settings["network"] = "(set)";
  for (Json& part : settings) hide_network_paths(part);
}

Json opening_of(const Trial& trial) {
  const Outcome& outcome = trial.data.outcome;
  Json recipe_settings = trial.recipe.settings.json();
  hide_network_paths(recipe_settings);
  return {
      {"summary", nullptr},
      {"headline", nullptr},
      {"warnings", trial.cohort.warnings},
      {"version", INKLING_VERSION},
      {"seed", trial.options.seed},
      {"input_hash", trial.cohort.input_hash},
      {"study", {{"name", trial.study.name}, {"simulated", trial.study.simulated}, {"credit", trial.study.credit}}},
      {"recipe",
       {{"name", trial.recipe.name},
        {"description", trial.recipe.description},
        {"source", trial.recipe.source},
        {"model", trial.models.front().name}}},
      {"outcome",
       {{"column", trial.cohort.outcome_column},
        {"kind", outcome.has_classes() ? "classes" : "numbers"},
        {"names", outcome.names},
        {"chance", chance_level(outcome)}}},
      {"settings",
       {{"study", shareable_settings(trial.study)}, {"recipe", recipe_settings}, {"protocol", protocol_json(trial)}}}};
}

void warn_of_other_outcome(Json& results, const Trial& trial) {
  const std::vector<std::string> wanted = trial.recipe.settings["outcome"]["columns"].texts();
  const auto present = [&](const std::string& name) { return trial.study.sheet.find(name).has_value(); };
  if (wanted.empty() || trial.study.outcome_is_chosen || std::ranges::any_of(wanted, present)) return;
  add_warning(results, trial,
              fmt::format("The recipe predicts {}, which this study lacks, so it was run on {}.", wanted.front(),
                          trial.cohort.outcome_column));
}

SavedModel saved_model_of(const Trial& trial, const Json& results) {
  return {.recipe = trial.recipe.name,
          .request = trial.recipe.request,
          .sheet_predictors = trial.recipe.sheet_predictors,
          .language = trial.study.settings["language"].text_or(""),
          .own_files = own_files_of(trial.study, trial.recipe.request),
          .id_column = trial.study.plain ? trial.study.participants()["id"].text() : "",
          .columns = trial.data.predictors.columns,
          .outcome = Outcome{trial.data.outcome.kind, trial.data.outcome.names},
          .trained = trial.final_model,
          .familiarity = learn_familiarity(trial.data.predictors),
          .summary = results["summary"],
          .shown = results["performance"]["shown"],
          .simulated = trial.study.simulated,
          .profile = train_profile(trial, results)};
}

}  // namespace

Run run_study(const Study& given, const RunOptions& options, Progress& progress) {
  Recipe recipe = load_recipe(options.recipe);
  const Study study = with_outcome_of(recipe, given);
  recipe.protocol.permutations = options.permutations.value_or(recipe.protocol.permutations);
  for (const std::string& other : options.compare) load_recipe(other);  // A mistake shows before the long work.

  const Random random(options.seed);
  Trial trial{make_design(study, std::move(recipe), random, progress), study, options, random, progress};
  for (const std::string& warning : trial.cohort.warnings) progress.warn(warning);
  if (!options.match.empty()) variable_named(trial.cohort, options.match);
  trial.final_model = train(trial.step(), trial.data, trial.protocol, Detail::calibrated, random.fork("final"));
  trial.headline = trial.evaluate(trial.step(), trial.data, Detail::calibrated, "Cross-validating");

  Json results = opening_of(trial);
  warn_of_other_outcome(results, trial);
  for (const auto add_section : result_sections) add_section(results, trial);
  const SavedModel model = saved_model_of(trial, results);
  return {.results = results,
          .features_csv = features_csv(trial.cohort.table),
          .predictions_csv = predictions_csv(trial),
          .model = save_model(model),
          .model_holds_training_rows = model.holds_training_rows()};
}

}  // namespace inkling
