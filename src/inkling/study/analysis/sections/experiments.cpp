#include "inkling/study/analysis/experiments.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inkling/evaluation/error_metrics.hpp"
#include "inkling/study/analysis/inputs.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

using Targets = std::vector<const Variable*>;

Outcome outcome_of(const Targets& targets, const Indices& rows) {
  Outcome outcome{.values = Matrix(std::ssize(rows), std::ssize(targets))};
  for (const Variable* target : targets) {
    std::ranges::copy(pick(target->values, rows), outcome.values.col(std::ssize(outcome.names)).begin());
    outcome.names.push_back(target->name);
  }
  return outcome;
}

Indices rows_with_any(const Targets& targets) {
  Indices rows;
  for (Index row = 0; row < std::ssize(targets.front()->values); ++row) {
    if (std::ranges::any_of(targets, [&](const Variable* target) { return !is_missing(target->values[row]); }))
      rows.push_back(row);
  }
  return rows;
}

/// Those of `names` that are numbers, with enough people to evaluate on.
Targets find_targets(const Trial& trial, const std::vector<std::string>& names) {
  Targets targets;
  const auto add = [&](const std::string& name) {
    const Variable* variable = find_variable(trial.cohort, name);
    if (!variable || !variable->levels.empty() || std::ranges::count(targets, variable) > 0) return;
    const Indices rows = rows_with_any({variable});
    const Dataset known{{.participants = pick(trial.data.predictors.participants, rows)}, outcome_of({variable}, rows)};
    if (!rows.empty() && has_enough_people(known, trial.protocol)) targets.push_back(variable);
  };
  for (const std::string& name : names) {
    if (name != "subdomains") {
      add(name);
    } else {
      for (const Subdomain& subdomain : trial.cohort.scales.subdomains) add(subdomain.name);
    }
  }
  return targets;
}

/// The same trial on other targets, in the rows that have any of them. Of its cohort, only the variables remain.
Trial retarget(const Trial& trial, const Targets& targets, const RecipeModel& model) {
  const Indices rows = rows_with_any(targets);
  StudyDesign design{.recipe = trial.recipe,
                     .cohort = {.variables = trial.cohort.variables,
                                .scales = trial.cohort.scales,
                                .covariates = trial.cohort.covariates},
                     .data = trial.data.take_rows(rows),
                     .models = {model},
                     .protocol = trial.protocol};
  for (Variable& variable : design.cohort.variables) variable.values = pick(variable.values, rows);
  design.data.outcome = outcome_of(targets, rows);
  design.plan = make_plan(design.data, design.protocol, trial.random.fork("folds"));
  return {std::move(design), trial.study, trial.options, trial.random, trial.progress};
}

/// The same model and folds on each item of the subdomains among the targets.
void add_items(Json& results, const Trial& trial) {
  std::vector<std::string> names;
  for (const Subdomain& subdomain : trial.cohort.scales.subdomains) {
    if (std::ranges::count(trial.data.outcome.names, subdomain.name) == 0) continue;
    for (const ScaleItem& item : subdomain.items) {
      names.push_back(item.name);
      results["subdomains"][subdomain.name].push_back(item.name);
    }
  }
  const Targets items = find_targets(trial, names);
  if (items.empty()) return;
  Dataset data = trial.data;
  Indices rows(data.rows());
  std::iota(rows.begin(), rows.end(), 0);
  data.outcome = outcome_of(items, rows);
  const Evaluation evaluation = trial.evaluate(trial.step(), data, Detail::scores, "Scale items");
  for (Index item = 0; item < std::ssize(items); ++item) {
    results["items"][items[item]->name] = spearman_of(evaluation, item);
  }
}

/// The same model and folds on one measure at a time, smallest error of the first target first.
void add_single_columns(Json& results, const Trial& trial) {
  std::vector<Json> rows;
  for (Index column = 0; column < trial.data.predictors.values.cols(); ++column) {
    Dataset data = trial.data;
    data.predictors = data.predictors.take_columns(Indices{column});
    const std::string& name = data.predictors.columns.front().name;
    const Evaluation evaluation = trial.evaluate(trial.step(), data, Detail::scores, name);
    const Estimate error = root_squared_error_of(evaluation, 0);
    if (is_missing(error.value)) continue;
    rows.push_back({{"name", name}, {"rmse", error}, {"r2", r_squared_of(evaluation, 0)}});
  }
  std::ranges::stable_sort(rows, {}, [](const Json& row) { return number_in(row["rmse"]["value"]); });
  results["columns"] = rows;
}

Json experiment_model_json(Trial trial) {
  const RecipeModel& model = trial.models.front();
  Json results{{"name", model.name},
               {"description", model.step->describe()},
               {"saved", model.asks_for("saved")},
               {"outcome", {{"names", trial.data.outcome.names}}}};
  if (model.asks_for("each_column")) {
    add_single_columns(results, trial);
    return results;
  }
  trial.headline = trial.evaluate(trial.step(), trial.data, Detail::scores, model.name);
  for (const auto add_section : {add_headline, add_performance, add_confounders}) add_section(results, trial);
  if (model.asks_for("each_item")) add_items(results, trial);
  if (model.asks_for("shap")) add_shap(results, trial);
  if (model.asks_for("selection")) add_selection(results, trial);
  return results;
}

}  // namespace

void add_experiments(Json& results, const Trial& trial) {
  for (const Experiment& experiment : trial.recipe.experiments) {
    const Targets targets = find_targets(trial, experiment.targets);
    if (targets.empty()) {
      add_warning(results, trial,
                  fmt::format("'{}' was not run: too few people have {}.", experiment.name,
                              fmt::join(experiment.targets, " or ")));
      continue;
    }
    Json models = Json::array();
    for (const RecipeModel& model : usable_models(experiment.models, trial.cohort)) {
      models.push_back(experiment_model_json(retarget(trial, targets, model)));
    }
    results["experiments"].push_back({{"name", experiment.name}, {"models", std::move(models)}});
  }
}

Profile train_profile(const Trial& trial, const Json& results) {
  Profile profile;
  for (const Json& experiment : results.value("experiments", Json::array())) {
    for (const Json& model : experiment["models"]) {
      if (model["saved"] != true || !model.contains("performance")) continue;
      profile = {.names = model["outcome"]["names"], .shown = model["performance"]["shown"]};
    }
  }
  for (const Experiment& experiment : trial.recipe.experiments) {
    for (const RecipeModel& model : experiment.models) {
      if (profile.names.empty() || !model.asks_for("saved")) continue;
      const Trial own = retarget(trial, find_targets(trial, profile.names), model);
      const Trained trained = train(own.step(), own.data, own.protocol, Detail::calibrated, own.random.fork("final"));
      profile.fitted = trained.fitted;
      profile.margins = trained.calibration.margins;
    }
  }
  return profile;
}

}  // namespace inkling
