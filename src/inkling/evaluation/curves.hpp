#pragma once

#include <vector>

#include "inkling/evaluation/cross_validation.hpp"
#include "inkling/stats/intervals.hpp"

namespace inkling {

struct RocBand {
  double false_positive_rate;
  Estimate sensitivity;
};

/// That class against the rest: each repeat's curve, averaged, with a pointwise band from resampling people that is
/// widened by the evaluation's inflation.
std::vector<RocBand> roc_band(const Evaluation& evaluation, Index label, Random random);

struct CalibrationBin {
  double predicted;
  Estimate observed;
  double people;
};

/// Up to ten groups of equal size, about fifteen people each, by their probability of that class.
std::vector<CalibrationBin> calibration_curve(const Evaluation& evaluation, Index label);

}  // namespace inkling
