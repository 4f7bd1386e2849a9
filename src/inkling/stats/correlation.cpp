#include "inkling/stats/correlation.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/base/missing.hpp"

namespace inkling {
namespace {

struct Pairs {
  std::vector<double> x, y, weights;
};

Pairs complete_pairs(Values x, Values y, Values weights) {
  Pairs pairs;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (is_missing(x[i]) || is_missing(y[i])) continue;
    pairs.x.push_back(x[i]);
    pairs.y.push_back(y[i]);
    pairs.weights.push_back(weights.empty() ? 1 : weights[i]);
  }
  return pairs;
}

bool constant(Values values) { return std::ranges::adjacent_find(values, std::not_equal_to{}) == values.end(); }

double correlation(Values x, Values y, Values weights) {
  if (constant(x) || constant(y)) return missing;
  const double x_mean = weighted_mean(x, weights);
  const double y_mean = weighted_mean(y, weights);
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    xx += weights[i] * (x[i] - x_mean) * (x[i] - x_mean);
    xy += weights[i] * (x[i] - x_mean) * (y[i] - y_mean);
    yy += weights[i] * (y[i] - y_mean) * (y[i] - y_mean);
  }
  return std::clamp(ratio(xy, std::sqrt(xx * yy)), -1.0, 1.0);
}

}  // namespace

double pearson(Values x, Values y, Values weights) {
  const Pairs pairs = complete_pairs(x, y, weights);
  return correlation(pairs.x, pairs.y, pairs.weights);
}

double spearman(Values x, Values y, Values weights) {
  const Pairs pairs = complete_pairs(x, y, weights);
  return correlation(ranks(pairs.x), ranks(pairs.y), pairs.weights);
}

}  // namespace inkling
