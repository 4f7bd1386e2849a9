#pragma once

#include <functional>

#include "inkling/evaluation/cross_validation.hpp"
#include "inkling/stats/intervals.hpp"

namespace inkling {

/// How much the mean of `value` over new people varies from one fitted model to the next, as a variance. A
/// cross-validated figure is a mean over models, and the saved model is only one of them. `value` is of a fold's
/// i-th unit, and may be missing. It takes two repeats to tell; with one, this is 0.
double variance_between_models(const Evaluation& evaluation, const std::function<double(const Fold&, Index)>& value);

/// With `variance` added on each side, within `least` and `most`.
Estimate widened(Estimate estimate, double variance, double least, double most);

/// What an error could fall to in the saved model, which trains on more people than a fold's does. Where the effect is
/// strong but hard to find, errors fall about as fast as people are added.
inline double with_everyone(double error, const Evaluation& evaluation) {
  return error / (1 + evaluation.test_to_train);
}

}  // namespace inkling
