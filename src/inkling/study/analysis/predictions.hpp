#pragma once

#include <string>

#include "inkling/study/analysis/analysis.hpp"

namespace inkling {

/// A row for each person (or visit, where the outcome varies): the truth, and the mean of their out-of-fold
/// predictions. People whom a hold-out never tested have empty cells.
std::string predictions_csv(const Evaluation& evaluation, const FeatureTable& table);

}  // namespace inkling
