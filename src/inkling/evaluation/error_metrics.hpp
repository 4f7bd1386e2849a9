#pragma once

#include "inkling/evaluation/cross_validation.hpp"
#include "inkling/stats/intervals.hpp"

namespace inkling {

// Errors are averaged over the folds that tested a person, so they describe one model, not an average of models.

/// For the positive one of two classes, this is the Brier score.
Estimate squared_error_of(const Evaluation& evaluation, Index output);
Estimate root_squared_error_of(const Evaluation& evaluation, Index output);
Estimate absolute_error_of(const Evaluation& evaluation, Index output);
/// 1 − squared error / variance. For a class, this is the Brier skill score.
Estimate r_squared_of(const Evaluation& evaluation, Index output);
/// Of several targets together: 1 − the mean of their error-to-variance ratios.
Estimate mean_r_squared_of(const Evaluation& evaluation);
/// As `mean_r_squared_of` for one fold's errors, against the variance of everyone.
double fold_r_squared(const Units& units, const Fold& fold);

/// Averaged within test folds, and zero where predictions are constant. Missing under leave-one-out.
Estimate pearson_of(const Evaluation& evaluation, Index output);
Estimate spearman_of(const Evaluation& evaluation, Index output);

}  // namespace inkling
