#pragma once

#include <vector>

#include "inkling/stats/summary.hpp"

namespace inkling {

struct GaussianMode {
  double share;
  double mean;
  double sd;
};

/// The mixture of up to `most` Gaussians that the Bayesian information criterion prefers. Missing values are skipped.
/// A constant has one mode, of SD 0, and no values have none.
std::vector<GaussianMode> fit_mixture(Values values, Values weights, int most);

}  // namespace inkling
