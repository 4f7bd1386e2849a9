#pragma once

#include <span>

#include "inkling/learn/kernel/kernel.hpp"

namespace inkling {

/// A signed multiplier of one training row. Its bounds carry the row's weight.
struct Multiplier {
  Index row;
  double low;
  double high;
  /// The linear term of the objective on the way in, and that less the row's decision value on the way out.
  double residual;
  double value = 0;
};

/// Minimises ½ βᵀ K β − Σ residual × β within the bounds, keeping the sum of the multipliers before `split` as it
/// starts, and likewise of the rest. Sequential minimal optimisation, as in Fan, Chen and Lin (2005).
void solve_smo(KernelCache& kernel, std::span<Multiplier> multipliers, std::size_t split);

/// The residual that solved multipliers of one group share when they are between their bounds.
double shared_residual(std::span<const Multiplier> group);

}  // namespace inkling
