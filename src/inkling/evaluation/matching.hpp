#pragma once

#include "inkling/base/random.hpp"
#include "inkling/dataset/dataset.hpp"
#include "inkling/stats/summary.hpp"

namespace inkling {

/// The rows of case–control pairs whose `covariate` (a value for each row) differs by at most `caliper`, the closest
/// pairs first and each person once. `random` settles ties.
Indices matched_rows(const Dataset& data, Values covariate, double caliper, Random random);

}  // namespace inkling
