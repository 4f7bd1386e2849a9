#include "inkling/study/tracking/noise.hpp"

#include <algorithm>
#include <cmath>

namespace inkling::tracking {
namespace {

/// Older days say little about how a person varies now.
constexpr std::size_t remembered_days = 112;
/// A few weeks cannot settle a correlation, so it starts here, with the weight of so many days.
constexpr double prior_correlation = 0.3;
constexpr double prior_days = 14;
constexpr double least_correlation = 0.1;
constexpr double most_correlation = 0.9;
/// Days this far apart share little of a short spell.
constexpr std::size_t first_far_lag = 4;
constexpr std::size_t last_far_lag = 7;
/// What is left of a day's degree of freedom after autocorrelation and clipping.
constexpr double freedom_per_day = 0.75;

/// Differences at these lags, scaled to vary like one typical day if the two days are independent.
std::vector<double> differences(Stretch days, const Noise& noise, std::size_t first_lag, std::size_t last_lag) {
  std::vector<double> scaled;
  for (std::size_t lag = first_lag; lag <= last_lag; ++lag) {
    for (std::size_t i = lag; i < days.size(); ++i) {
      scaled.push_back((noise.adjusted(days[i]) - noise.adjusted(days[i - lag])) /
                       std::sqrt(noise.relative_variance(days[i]) + noise.relative_variance(days[i - lag])));
    }
  }
  return scaled;
}

/// Of the steps from day to day, under Laplace's law, which has heavy tails.
double step_log_likelihood(Stretch days, const Noise& noise) {
  double size = 0;
  for (const double step : differences(days, noise, 1, 1)) size += std::abs(step);
  double likelihood = -static_cast<double>(days.size() - 1) * std::log(size);
  for (std::size_t i = 1; i < days.size(); ++i) {
    likelihood -= std::log(noise.relative_variance(days[i]) + noise.relative_variance(days[i - 1])) / 2;
  }
  return likelihood;
}

/// Thin days are distrusted in full until the person's own days show that they need not be.
double likeliest_sampling_share(Stretch days, Noise noise) {
  constexpr double evidence_needed = 1;
  double best_share = noise.sampling_share = 1;
  double best = step_log_likelihood(days, noise) + evidence_needed;
  for (const double share : {0.3, 0.1, 0.0}) {
    noise.sampling_share = share;
    if (const double likelihood = step_log_likelihood(days, noise); likelihood > best) {
      best = likelihood;
      best_share = share;
    }
  }
  return best_share;
}

}  // namespace

double Noise::relative_variance(const Observation& day) const {
  return 1 + sampling_share * std::max(0.0, typical_amount / day.amount - 1);
}

double Noise::level(Stretch days) const {
  constexpr double huber_limit = 1.345;

  std::vector<double> values;
  std::vector<double> precisions;

  for (const Observation& day : days) {
    values.push_back(adjusted(day));
    precisions.push_back(1 / relative_variance(day));
  }
  double centre = median(values);
  for (int round = 0; round < 10 && sd > 0; ++round) {
    double pull = 0;
    double weight = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double distance = std::abs(values[i] - centre) * std::sqrt(precisions[i]) / sd;
      const double own = precisions[i] * huber_limit / std::max(huber_limit, distance);
      pull += own * (values[i] - centre);
      weight += own;
    }
    centre += pull / weight;
  }
  return centre;
}

double Noise::level_cost(Stretch days) const {
  constexpr double huber_efficiency = 0.95;
  double precision = 0;
  for (const Observation& day : days) precision += 1 / relative_variance(day);
  return static_cast<double>(days.size()) / precision / huber_efficiency;
}

Roughness Noise::roughness(Stretch days) const {
  days = days.last(std::min(days.size(), remembered_days));
  return {std::pow(clipped_sd(differences(days, *this, 1, roughness_lags)), 2), freedom_per_day * (days.size() - 1.0)};
}

double weekend_offset(Stretch days) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < days.size(); ++i) {
    if (days[i].weekend == days[i - 1].weekend) continue;
    steps.push_back((days[i].value - days[i - 1].value) * (days[i].weekend ? 1 : -1));
  }
  const double count = steps.size();
  return steps.empty() ? 0 : median(steps) * count / (count + 2);
}

double clipped_sd(Values deviations) {
  // Of a standard normal: the 70th centile of its size, and its variance once it is clipped at 2.5.
  constexpr double normal_centile = 1.0364;
  constexpr double clipped_variance = 0.9776;
  std::vector<double> sizes;
  for (const double deviation : deviations) sizes.push_back(std::abs(deviation));
  // A measure that is mostly constant, such as hours of cycling, has only its far values to show its spread.
  const double rough = quantile(sizes, 0.7) / normal_centile;
  const double limit = rough > 0 ? 2.5 * rough : std::ranges::max(sizes);
  for (double& size : sizes) size = std::pow(std::min(size, limit), 2);
  return std::sqrt(mean(sizes) / clipped_variance);
}

Noise learn_noise(Stretch days) {
  days = days.last(std::min(days.size(), remembered_days));
  std::vector<double> amounts;
  for (const Observation& day : days) amounts.push_back(day.amount);
  const double count = days.size();
  Noise noise{.weekend = weekend_offset(days), .typical_amount = median(amounts)};
  noise.sampling_share = likeliest_sampling_share(days, noise);

  const double near = std::pow(clipped_sd(differences(days, noise, 1, 1)), 2);
  const double far = std::max(near, std::pow(clipped_sd(differences(days, noise, first_far_lag, last_far_lag)), 2));
  if (far == 0) return noise;
  const double trust = count / (count + prior_days);
  const double shrunk = 1 - std::pow(near / far, trust) * std::pow(1 - prior_correlation, 1 - trust);
  noise.correlation = std::clamp(shrunk, least_correlation, most_correlation);
  noise.sd = std::sqrt(far / (1 - std::pow(noise.correlation, (first_far_lag + last_far_lag) / 2.0)));
  return noise;
}

}  // namespace inkling::tracking
