#pragma once

#include <string_view>

#include "inkling/evaluation/cross_validation.hpp"
#include "inkling/stats/intervals.hpp"

namespace inkling {

// The one metric that an outcome is judged by: AUC for two classes, balanced accuracy for more, R² for numbers,
// and the C-index for an event.

/// "auc", "balanced_accuracy", "r2" or "c_index".
std::string_view headline_metric(const Outcome& outcome);
/// What a model that knows nothing scores.
double chance_level(const Outcome& outcome);
Estimate headline_of(const Evaluation& evaluation);
/// How many people were scored.
std::size_t people_scored(const Evaluation& evaluation);

struct Difference {
  double value;
  double p_value;
  /// Half the width of its 95 % interval.
  double margin;
};

/// The headline metric of `a` less that of `b`, by the corrected paired t-test. Both must have had the same folds.
Difference compare(const Evaluation& a, const Evaluation& b);

}  // namespace inkling
