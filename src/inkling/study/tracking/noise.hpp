#pragma once

#include "inkling/stats/summary.hpp"
#include "inkling/study/tracking/series.hpp"

namespace inkling::tracking {

/// Where a stretch of days lies.
struct Level {
  double value;
  /// From the stretch's own scatter, pooled with the person's usual one.
  double variance;
  double freedom;
};

/// How one person's measure varies while nothing changes.
struct Noise {
  /// Of a day with a typical amount of data. Zero where the measure has never varied.
  double sd = 0;
  /// Between one day with data and the next.
  double correlation = 0;
  /// The degrees of freedom behind these estimates.
  double freedom = 0;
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
  Level level(Stretch days) const;
};

/// From the differences between days up to a week apart, so that neither a step nor a slow drift passes for noise.
/// It needs at least 7 days.
Noise learn_noise(Stretch days);

/// The SD of deviations from a centre, with far ones cut back.
double clipped_sd(Values deviations);

}  // namespace inkling::tracking
