#pragma once

#include <vector>

#include "inkling/base/progress.hpp"
#include "inkling/evaluation/calibration.hpp"
#include "inkling/evaluation/protocol.hpp"
#include "inkling/evaluation/units.hpp"
#include "inkling/learn/step.hpp"

namespace inkling {

/// Predictions for units that the model never saw. Each matrix has a row for each of `units`.
struct Fold {
  Indices units;
  /// A column for each of `Outcome::names`.
  Matrix scores;
  /// The scores less their training mean, classes weighing the same. Leaving people out shifts that mean against
  /// them, so these are the ones to pool over folds.
  Matrix centred;
  Matrix probabilities;
  Vector calls;
  /// `Trained::held_out`, for the rows that this fold was trained on.
  Matrix inner;
};

struct Evaluation {
  Units units;
  std::vector<std::vector<Fold>> repeats;
  /// For intervals: 2 where the model differs from fold to fold, 1 for one fixed model.
  double inflation = 2;
  /// The size of a test set over that of its training set.
  double test_to_train = 0;
};

/// A model with all that was learned about its scores, from the same training participants.
struct Trained {
  FittedPtr fitted;
  Calibration calibration;
  Vector centre;
  /// The score of each training row from the inner fold that held it out. None for `Detail::scores`, nor once saved.
  Matrix held_out;
};

/// `scores` skips the inner folds: the threshold is 0.5, and the probabilities are uncalibrated.
enum class Detail { scores, calibrated };

Trained train(const Step& model, const Dataset& training, const Protocol& protocol, Detail detail, Random random);

/// The stream that `cross_validate` trains that fold with, for fitting the same model again.
Random fold_stream(Random random, std::size_t repeat, std::size_t fold);

/// Advances `progress` by one for each split.
Evaluation cross_validate(const Step& model, const Dataset& data, const Plan& plan, const Protocol& protocol,
                          Detail detail, Random random, Progress& progress);

struct PlannedRows {
  const Dataset& data;
  Plan plan;
  Random random;
};

/// As `cross_validate` on each, with all their folds side by side.
std::vector<Evaluation> cross_validate_each(const Step& model, std::span<const PlannedRows> sets,
                                            const Protocol& protocol, Detail detail, Progress& progress);

/// Trains on a split's training rows, and scores its test rows.
Fold fit_fold(const Step& model, const Dataset& data, const Units& units, const Split& split, const Protocol& protocol,
              Detail detail, Random random);

/// One fixed model on people from elsewhere.
Evaluation test_on(const Trained& model, const Dataset& data);

/// Only the units for which `keep` is true.
Evaluation restrict_to(Evaluation evaluation, const std::vector<bool>& keep);

/// A row for every unit: its mean over the folds that tested it, or missing.
Matrix pooled(const Evaluation& evaluation, Matrix Fold::* member);
/// As `pooled`, within one repeat.
Matrix pooled(const Evaluation& evaluation, Matrix Fold::* member, std::size_t repeat);

std::size_t count_splits(const Plan& plan);

}  // namespace inkling
