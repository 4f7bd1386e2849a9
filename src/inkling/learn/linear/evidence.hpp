#pragma once

#include "inkling/learn/linear/design.hpp"

namespace inkling {

struct Evidence {
  /// For `fit_ridge`.
  double penalty;
  /// The variance of a target that the columns leave unexplained.
  double noise;
  /// The columns' variances, added up.
  double spread;
};

/// The ridge penalty that makes the targets most probable under a Gaussian linear model (MacKay 1992), with people
/// as the sample size. It is sought as a ratio of signal to noise: one that is bounded, so that the model is never
/// switched off, and drawn gently towards 1, since with more columns than people the data say little about it.
Evidence maximise_evidence(const Design& design, const Matrix& targets);

}  // namespace inkling
