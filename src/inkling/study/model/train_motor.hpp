#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "inkling/base/progress.hpp"
#include "inkling/study/cohort/cohort.hpp"

namespace inkling {

struct MotorTraining {
  /// Whose typing the autoencoder learns from, labelled or not. Without it, that of the study itself.
  std::optional<Study> pretrain_on;
  std::uint64_t seed = 1;
};

struct TrainedMotor {
  /// For a recipe's `network`.
  std::string file;
  std::string summary;
};

/// Pretrains the motor network, and fine-tunes it on everyone for each number of the study's outcome.
TrainedMotor train_motor(const Study& study, const MotorTraining& training, Progress& progress);

/// Of the typing recordings whose keyboard is known, the share that are from touchscreens.
double touch_share(const Cohort& cohort);

}  // namespace inkling
