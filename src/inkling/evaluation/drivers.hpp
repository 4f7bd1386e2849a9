#pragma once

#include <string>
#include <vector>

#include "inkling/evaluation/cross_validation.hpp"

namespace inkling {

struct Driver {
  /// A column, or a token with the block "words".
  Column column;
  /// The mean change in a test person's score when the column is set to its training median, or the token is
  /// removed. Several outputs are averaged.
  double effect;
  /// From −1, where more of it always lowers the score, to 1. Missing with more than one score.
  double direction;
};

/// From the test folds of the plan's first repeat, largest effect first. `random` is the one given to
/// `cross_validate`, so that the same models are explained. Tokens that fewer than three training participants used
/// are never named.
std::vector<Driver> score_drivers(const Step& model, const Dataset& data, const Plan& plan, Random random);

}  // namespace inkling
