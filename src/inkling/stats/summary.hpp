#pragma once

#include <span>
#include <vector>

namespace inkling {

// These skip missing values, and give a missing result where too few are left.

using Values = std::span<const double>;

std::vector<double> present(Values values);
double mean(Values values);
double weighted_mean(Values values, Values weights);
/// With n − 1.
double variance(Values values);
double standard_deviation(Values values);
/// Linear interpolation, as in NumPy and R.
double quantile(Values values, double probability);
double median(Values values);

/// Sample SD, bias-corrected skewness and excess kurtosis, as in pandas.
struct Moments {
  double mean;
  double sd;
  double skewness;
  double kurtosis;
};
Moments moments(Values values);

/// From 1, ties sharing their mean rank. A missing value has a missing rank.
std::vector<double> ranks(Values values);

}  // namespace inkling
