#pragma once

#include "inkling/stats/summary.hpp"
#include "inkling/study/tracking/series.hpp"

namespace inkling::tracking {

/// Days up to so many apart show how rough a series is.
inline constexpr std::size_t roughness_lags = 3;

/// Half the variance of the differences between nearby days. Unlike an SD, a few weeks settle it however slowly the
/// series moves.
struct Roughness {
  double variance = 0;
  double freedom = 0;

  Roughness pooled_with(const Roughness& other) const {
    const double both = freedom + other.freedom;
    return {(variance * freedom + other.variance * other.freedom) / both, both};
  }
};

/// How one person's measure varies while nothing changes.
struct Noise {
  /// Of a day with a typical amount of data. Zero where the measure has never varied.
  double sd = 0;
  /// Between one day with data and the next.
  double correlation = 0;

  /// What a weekend day adds.
  double weekend = 0;
  double typical_amount = 1;
  /// The share of a typical day's variance that comes from having only so many keystrokes or words.
  double sampling_share = 0;

  /// Without the weekly pattern, on the scale of an average day of the week.
  double adjusted(const Observation& day) const { return day.value - weekend * ((day.weekend ? 1 : 0) - 2.0 / 7); }
  /// Relative to a typical day's. A day with more data than that earns no extra trust.
  double relative_variance(const Observation& day) const;
  /// A weighted Huber mean, which one odd day can move only a little.
  double level(Stretch days) const;
  /// How many times more that level varies than the plain mean of as many typical days.
  double level_cost(Stretch days) const;
  /// For a typical day, from the last 112 of these days.
  Roughness roughness(Stretch days) const;
};

/// From the differences between days up to a week apart, so that neither a step nor a slow drift passes for noise.
/// It needs at least 7 days.
Noise learn_noise(Stretch days);

/// The median step into or out of a weekend, shrunk while there are few.
double weekend_offset(Stretch days);

/// The SD of deviations from a centre, with far ones cut back.
double clipped_sd(Values deviations);

}  // namespace inkling::tracking
