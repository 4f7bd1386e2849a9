/// Fitting folds in other processes.
#pragma once

#include <span>
#include <string>

#include "inkling/evaluation/cross_validation.hpp"

namespace inkling {

struct FoldJob {
  const Dataset* data;
  const Units* units;
  const Split* split;
  Random random;
  Fold* result;
};

/// Has the protocol's workers call `fit_fold_batch`. A batch holds the rows that it needs, without ids.
void fit_folds_elsewhere(const Step& model, std::span<const FoldJob> jobs, const Protocol& protocol, Detail detail);

std::string fit_fold_batch(const std::string& batch, Progress& progress);

}  // namespace inkling
