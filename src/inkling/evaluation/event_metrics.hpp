#pragma once

#include "inkling/evaluation/cross_validation.hpp"
#include "inkling/stats/models/survival.hpp"

namespace inkling {

/// The units' outcome is an event.
FollowUp follow_up_of(const Units& units);

/// Harrell's C, from the pairs within each test fold. Its interval is the infinitesimal jackknife's, on the logit
/// scale.
Estimate concordance_of(const Evaluation& evaluation);
double fold_concordance(const Units& units, const Fold& fold);

}  // namespace inkling
