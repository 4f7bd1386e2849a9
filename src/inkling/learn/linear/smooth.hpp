#pragma once

#include "inkling/learn/linear/design.hpp"
#include "inkling/learn/linear/loss.hpp"

namespace inkling {

/// Minimises Σ weight × loss + penalty × |slopes|² / 2, by conjugate gradients. They are preconditioned by the ridge
/// system of the same rows, so one factorisation serves every iteration and the columns' units do not matter.
Coefficients fit_smooth(const Design& design, Loss loss, const Matrix& targets, double penalty);

}  // namespace inkling
