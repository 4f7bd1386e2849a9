#pragma once

#include <vector>

#include "inkling/stats/summary.hpp"

namespace inkling {

// Each takes the truth (1 for a case and 0 for a control, or a number), the predictions and the rows' weights. Rows
// with a missing truth or prediction are skipped.

/// To nine decimals, so that scores which differ only by rounding error tie.
double round_score(double score);

struct RocPoint {
  /// Scores at or above it are positive. It lies midway between two observed scores.
  double threshold;
  double sensitivity;
  double specificity;
};

/// From nobody positive to everybody. Empty without both cases and controls.
std::vector<RocPoint> roc_curve(Values truth, Values scores, Values weights);
/// The chance that a case outscores a control, ties counting half.
double auc(Values truth, Values scores, Values weights);
/// The point with the highest sensitivity + specificity; the middle one of several.
RocPoint youden_point(Values truth, Values scores, Values weights);

/// For probabilities, this is the Brier score.
double mean_squared_error(Values truth, Values estimates, Values weights);

}  // namespace inkling
