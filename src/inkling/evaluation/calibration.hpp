#pragma once

#include <optional>
#include <vector>

#include "inkling/base/json.hpp"
#include "inkling/base/missing.hpp"
#include "inkling/evaluation/units.hpp"

namespace inkling {

/// How a model's scores become probabilities, calls and margins. It is learned from scores that the training
/// participants got while they were held out, since a model's scores on its own training rows are too good.
struct Calibration {
  /// Classes: the probability of class k is proportional to exp(slope · log score_k + offsets[k]). For two classes
  /// this is Platt scaling.
  double slope = 1;
  std::vector<double> offsets;
  /// Two classes: scores at or above it are called positive.
  double threshold = 0.5;
  /// Numbers: for each target, the error that 90 % of new people stay within.
  std::vector<double> margins;
  /// An event: the risk by the horizon is 1 − exp(−exp(slope · score + log_hazard)).
  double log_hazard = missing;

  /// Numbers pass through unchanged, and an event gets its risk.
  Matrix probabilities(const Matrix& scores) const;
  /// The index of the class called for each row; missing without scores, or for numbers.
  Vector calls(const Matrix& scores) const;
};

/// `scores` has a row for each unit. Without a `threshold`, Youden's index chooses it.
Calibration calibrate(const Units& units, const Matrix& scores, std::optional<double> threshold);

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Calibration, slope, offsets, threshold, margins, log_hazard)

}  // namespace inkling
