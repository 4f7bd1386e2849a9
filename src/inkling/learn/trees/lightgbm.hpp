#pragma once

#include <string>

#include "inkling/learn/trees/ensemble.hpp"

namespace inkling {

/// Trains with LightGBM on one thread, and copies its trees into our own form. So a saved model is checked by our
/// loader and explained like any other trees. `parameters` are LightGBM's, without the objective.
EstimatorPtr train_lightgbm(const Problem& problem, int rounds, const std::string& parameters);

}  // namespace inkling
