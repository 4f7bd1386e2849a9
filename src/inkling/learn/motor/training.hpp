/// The network of Ntracha et al. (2020): an autoencoder of two convolutions, which is then trained on, under a dense
/// layer, to estimate one score from one window.
#pragma once

#include <span>
#include <vector>

#include "inkling/base/json.hpp"
#include "inkling/base/progress.hpp"
#include "inkling/learn/motor/windows.hpp"

namespace inkling::motor {

inline constexpr Index filters = 16;
inline constexpr Index hidden_units = 50;

/// Each layer's weights, then its biases.
using Weights = std::vector<Eigen::MatrixXf>;

struct Schedule {
  int epochs = 50;
  /// Of each person, in an epoch. The paper's clinic gave up to ten.
  int windows = 10;
};

struct Autoencoder {
  Index steps = 0;
  /// Of each channel. The layers work in standard units.
  Vector centres;
  Vector spreads;
  /// None where there were no windows to learn from.
  Weights weights;
  Fingerprints seen;
  /// What its maker recorded of the training data, for reports. Null for a run's own training people.
  Json origin;
};

struct Regressor {
  /// The autoencoder's, then the dense layers'. None where the target did not vary, and the estimate is `centre`.
  Weights weights;
  double centre = 0;
  double spread = 1;
};

/// Advances `progress` by one for each epoch.
Autoencoder pretrain(const WindowPool& pool, Schedule schedule, Random random, Progress& progress);

/// The mean squared error, in standard units, with which these windows come back.
double reconstruction_error(const Autoencoder& autoencoder, std::span<const Eigen::MatrixXf> windows);

/// Trains every layer on the rows that have windows and a target. `targets` has one for each row.
Regressor fine_tune(const Autoencoder& autoencoder, const Predictors& rows, std::span<const double> targets,
                    Schedule schedule, Random random);

/// For each row, the mean over its windows. Missing for a row without any, unless the estimate is a constant.
Vector estimate(const Autoencoder& autoencoder, const Regressor& regressor, const Predictors& rows);

}  // namespace inkling::motor
