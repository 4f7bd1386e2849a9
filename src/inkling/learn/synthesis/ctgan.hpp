/// A conditional tabular GAN, written from Xu, Skoularidou, Cuesta-Infante and Veeramachaneni (2019).
///
/// The class is the only discrete column and so always the condition. The generator is given it and need not learn to
/// repeat it, which leaves the paper's cross-entropy term with nothing to do.
#pragma once

#include "inkling/base/random.hpp"
#include "inkling/dataset/dataset.hpp"

namespace inkling {

struct CtganPlan {
  int epochs = 300;
  int batch = 500;
  int units = 256;
  int noise = 128;
  double rate = 2e-4;
  /// The weight of `moment_loss` in the generator's loss. The paper has none.
  double moments = 1;
};

/// Trains on `real`, and makes a row for each of `classes`, all of which `real` must have.
Matrix synthesise(const Dataset& real, const Indices& classes, const CtganPlan& plan, Random random);

}  // namespace inkling
