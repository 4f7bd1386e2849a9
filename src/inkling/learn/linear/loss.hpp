#pragma once

#include "inkling/base/matrix.hpp"

namespace inkling {

enum class Loss {
  /// (target − score)² / 2.
  squared,
  /// Cross-entropy of targets in [0, 1]; with several columns, of their softmax.
  logistic,
  /// max(0, 1 − target × score)² / 2, for targets of ±1.
  squared_hinge,
};

/// The first and second derivatives of each row's loss by each of its scores, unweighted.
struct Derivatives {
  void update(Loss loss, const Matrix& targets, const Matrix& scores);

  Matrix first;
  Matrix second;
};

}  // namespace inkling
