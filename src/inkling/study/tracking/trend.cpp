#include "inkling/study/tracking/trend.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/base/matrix.hpp"
#include "inkling/stats/distributions.hpp"
#include "inkling/study/tracking/noise.hpp"

namespace inkling::tracking {

Estimate monthly_trend(Stretch series) {
  if (series.size() < fewest_days_for_trend) return {};
  const Noise noise = learn_noise(series);
  const std::size_t blocks = std::clamp<std::size_t>(series.size() / 14, 4, 8);
  std::vector<double> months;
  std::vector<double> levels;
  for (std::size_t block = 0; block < blocks; ++block) {
    const std::size_t start = block * series.size() / blocks;
    const Stretch days = series.subspan(start, (block + 1) * series.size() / blocks - start);
    std::vector<double> times;
    std::vector<double> precisions;
    for (const Observation& day : days) {
      times.push_back((day.day - series.front().day).count() / 30.0);
      precisions.push_back(1 / noise.relative_variance(day));
    }
    months.push_back(weighted_mean(times, precisions));
    levels.push_back(noise.level(days).value);
  }
  const Eigen::ArrayXd x = Eigen::Map<const Eigen::ArrayXd>(months.data(), blocks) - mean(months);
  const Eigen::ArrayXd y = Eigen::Map<const Eigen::ArrayXd>(levels.data(), blocks) - mean(levels);
  const double slope = (x * y).sum() / x.square().sum();
  const double freedom = blocks - 2.0;
  const double error = std::sqrt((y - slope * x).square().sum() / freedom / x.square().sum());
  const double margin = student_quantile(0.975, freedom) * error;
  return {slope, slope - margin, slope + margin};
}

}  // namespace inkling::tracking
