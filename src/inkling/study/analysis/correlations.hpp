#pragma once

#include <string>

#include "inkling/stats/summary.hpp"
#include "inkling/study/analysis/trial.hpp"

namespace inkling {

/// Held-out `scores`, one for each of `units`, against a column of the sheet: `participants`, Pearson's `value`,
/// `interval` and `p_value`, and `spearman`. The variance is doubled, since the scores come from overlapping fits.
Json correlation_json(const Units& units, Values scores, const Variable& variable);

/// Adds a row to `scale_correlations` for each clinical scale of the study.
void add_scale_correlations(Json& results, const Trial& trial, const std::string& name, Values scores);
/// The same for a model that was evaluated on the headline's rows.
void add_scale_correlations(Json& results, const Trial& trial, const std::string& name, const Evaluation& evaluation);

}  // namespace inkling
