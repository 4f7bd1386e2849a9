#pragma once

#include <string>

#include "inkling/stats/intervals.hpp"
#include "inkling/study/analysis/trial.hpp"

namespace inkling {

// Each adds its keys to results.json, and may read those of the sections before it.

void add_flow(Json& results, const Trial& trial);
void add_cohort_table(Json& results, const Trial& trial);
void add_text_checks(Json& results, const Trial& trial);
void add_quality(Json& results, const Trial& trial);
void add_leak_warnings(Json& results, const Trial& trial);
void add_headline(Json& results, const Trial& trial);
void add_performance(Json& results, const Trial& trial);
void add_baselines(Json& results, const Trial& trial);
void add_models(Json& results, const Trial& trial);
void add_motor(Json& results, const Trial& trial);
void add_modalities(Json& results, const Trial& trial);
void add_subgroups(Json& results, const Trial& trial);
void add_confounders(Json& results, const Trial& trial);
void add_drivers(Json& results, const Trial& trial);
void add_feature_tests(Json& results, const Trial& trial);
void add_experiments(Json& results, const Trial& trial);
void add_shap(Json& results, const Trial& trial);
void add_selection(Json& results, const Trial& trial);
void add_correlations(Json& results, const Trial& trial);
void add_synthetic_rows(Json& results, const Trial& trial);
void add_matched(Json& results, const Trial& trial);
void add_compared_recipes(Json& results, const Trial& trial);
void add_audit(Json& results, const Trial& trial);
void add_external(Json& results, const Trial& trial);
void add_methods(Json& results, const Trial& trial);
void add_checklist(Json& results, const Trial& trial);

/// What a recipe's `analyses` may name.
std::vector<std::string> optional_analyses();
void add_optional_analyses(Json& results, const Trial& trial);

/// `{"value": 0.8, "interval": [0.7, 0.9]}`.
void to_json(Json& json, const Estimate& estimate);
/// The headline metric of an evaluation: metric, value, interval and participants.
Json headline_json(const Evaluation& evaluation);
/// `headline_json` with its name, and its difference from `reference` on the same folds.
Json compared_json(const std::string& name, const Evaluation& evaluation, const Evaluation& reference);
/// Adds `q_value`, by Benjamini and Hochberg, beside each row's `p_value`.
void add_q_values(Json& rows);
/// A number that was stored in the results, where a missing one may be null.
double number_in(const Json& json);

/// When the final model's motor network meets a kind of keyboard in `cohort` that it was not trained on.
void warn_of_keyboard(Json& results, const Trial& trial, const Cohort& cohort, std::string_view whose);

/// For the top of the report and for standard error.
void add_warning(Json& results, const Trial& trial, const std::string& message);

}  // namespace inkling
