#include "inkling/study/tracking/trend.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/base/matrix.hpp"
#include "inkling/stats/distributions.hpp"
#include "inkling/study/tracking/noise.hpp"

namespace inkling::tracking {

namespace {

/// Of Σ weight × level over the blocks of a stable person's days, for a roughness of 1.
double stable_variance(const std::vector<Stretch>& blocks, const Eigen::ArrayXd& months, const Eigen::ArrayXd& weights,
                       const Noise& noise, Persistence own) {
  double variance = 0;
  for (Index i = 0; i < months.size(); ++i) {
    const double within = noise.level_cost(blocks[i]) * own.spell_variance(blocks[i]) + own.wander_variance(blocks[i]);
    variance += weights[i] * weights[i] * within;
    for (Index j = 0; j < i; ++j)
      variance += 2 * weights[i] * weights[j] * own.wander_covariance(30 * (months[i] - months[j]));
  }
  return variance;
}

}  // namespace

Estimate monthly_trend(const Course& course, const CohortEvidence& cohort) {
  const Stretch series = course.series;
  if (series.size() < fewest_days_for_trend) return {};
  const Noise noise = learn_noise(series);
  const std::size_t blocks = std::clamp<std::size_t>(series.size() / 14, 4, 8);
  std::vector<Stretch> parts;
  std::vector<double> months;
  std::vector<double> levels;
  for (std::size_t block = 0; block < blocks; ++block) {
    const std::size_t start = block * series.size() / blocks;
    const Stretch days = series.subspan(start, (block + 1) * series.size() / blocks - start);
    parts.push_back(days);
    std::vector<double> times;
    std::vector<double> precisions;
    for (const Observation& day : days) {
      times.push_back((day.day - series.front().day).count() / 30.0);
      precisions.push_back(1 / noise.relative_variance(day));
    }
    months.push_back(weighted_mean(times, precisions));
    levels.push_back(noise.level(days));
  }
  const Eigen::ArrayXd x = Eigen::Map<const Eigen::ArrayXd>(months.data(), blocks) - mean(months);
  const Eigen::ArrayXd y = Eigen::Map<const Eigen::ArrayXd>(levels.data(), blocks) - mean(levels);
  const double slope = (x * y).sum() / x.square().sum();
  const double freedom = blocks - 2.0;
  const double error = std::sqrt((y - slope * x).square().sum() / freedom / x.square().sum());
  const Roughness roughness = noise.roughness(series);
  const Eigen::ArrayXd weights = x / x.square().sum();
  const double stable = cohort.belief(course, series.back().day, Day::max()).cautious([&](Persistence own) {
    return std::max(stable_variance(parts, x, weights, noise, own), 1e-12) / own.roughness(series);
  });
  const double margin = std::max(student_quantile(0.975, freedom) * error,
                                 student_quantile(0.975, roughness.freedom) * std::sqrt(roughness.variance * stable));
  return {slope, slope - margin, slope + margin};
}

}  // namespace inkling::tracking
