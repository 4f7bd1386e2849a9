#include "inkling/stats/summary.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/base/missing.hpp"

namespace inkling {

std::vector<double> present(Values values) {
  std::vector<double> kept(values.begin(), values.end());
  std::erase_if(kept, is_missing);
  return kept;
}

double mean(Values values) {
  double sum = 0;
  double count = 0;
  for (const double value : values) {
    if (is_missing(value)) continue;
    sum += value;
    ++count;
  }
  return ratio(sum, count);
}

double weighted_mean(Values values, Values weights) {
  double sum = 0;
  double total = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (is_missing(values[i])) continue;
    sum += weights[i] * values[i];
    total += weights[i];
  }
  return ratio(sum, total);
}

double variance(Values values) { return std::pow(standard_deviation(values), 2); }

double standard_deviation(Values values) { return moments(values).sd; }

double quantile(Values values, double probability) {
  std::vector<double> kept = present(values);
  if (kept.empty()) return missing;
  const double position = probability * static_cast<double>(kept.size() - 1);
  const auto below = kept.begin() + static_cast<std::ptrdiff_t>(position);
  std::ranges::nth_element(kept, below);
  const double fraction = position - std::floor(position);
  return fraction == 0 ? *below : std::lerp(*below, *std::min_element(below + 1, kept.end()), fraction);
}

double median(Values values) { return quantile(values, 0.5); }

Moments moments(Values values) {
  Moments result{mean(values), missing, missing, missing};
  double n = 0;
  double m2 = 0;
  double m3 = 0;
  double m4 = 0;
  for (const double value : values) {
    if (is_missing(value)) continue;
    const double d = value - result.mean;
    ++n;
    m2 += d * d;
    m3 += d * d * d;
    m4 += d * d * d * d;
  }
  if (n < 2) return result;
  // Equal values leave only the rounding error of their mean, which has no shape.
  const bool constant = m2 <= n * std::pow(1e-13 * result.mean, 2);
  result.sd = constant ? 0 : std::sqrt(m2 / (n - 1));
  if (constant) return result;
  if (n > 2) result.skewness = n * std::sqrt(n - 1) / (n - 2) * m3 / std::pow(m2, 1.5);
  if (n > 3) result.kurtosis = (n - 1) / ((n - 2) * (n - 3)) * (n * (n + 1) * m4 / (m2 * m2) - 3 * (n - 1));
  return result;
}

std::vector<double> ranks(Values values) {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!is_missing(values[i])) order.push_back(i);
  }
  std::ranges::sort(order, {}, [&](std::size_t i) { return values[i]; });
  std::vector<double> result(values.size(), missing);
  for (std::size_t first = 0, last = 0; first < order.size(); first = last) {
    while (last < order.size() && values[order[last]] == values[order[first]]) ++last;
    for (std::size_t i = first; i < last; ++i) result[order[i]] = static_cast<double>(first + last + 1) / 2;
  }
  return result;
}

}  // namespace inkling
