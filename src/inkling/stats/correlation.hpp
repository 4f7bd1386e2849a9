#pragma once

#include "inkling/stats/summary.hpp"

namespace inkling {

// Over the pairs where both values are present. Missing when either side is constant. No weights means equal ones.

double pearson(Values x, Values y, Values weights = {});
double spearman(Values x, Values y, Values weights = {});

}  // namespace inkling
