/// Simulated daily series whose truth is known, for the tests and for bench/tracking_simulated.cpp.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "inkling/base/random.hpp"
#include "inkling/study/tracking/changes.hpp"

namespace inkling::testing {

inline constexpr Day first_monday{std::chrono::year(2026) / 1 / 5};

/// Sizes are in SDs from day to day.
struct Life {
  int days = 194;
  int measures = 12;
  /// From one day to the next.
  double autocorrelation = 0.4;
  /// Between measures.
  double correlation = 0.3;
  /// Student's t with 4 degrees of freedom in place of the normal.
  bool heavy_tails = false;
  /// Log-normal, with this SD of the logarithm.
  double skew = 0;
  double weekend = 0;
  /// The chance that a day has no data. `days` counts those that have.
  double missed = 0;
  /// The SD of the log amount of data. Half of a typical day's variance then comes from sampling.
  double amount_spread = 0;
  /// The SD of a level that drifts with a memory of 60 days.
  double wander = 0;
};

inline double shock(Random& random, bool heavy_tails) {
  if (!heavy_tails) return random.normal();
  const double chi_squared = -2 * std::log((1 - random.uniform()) * (1 - random.uniform()));
  return random.normal() * std::sqrt(2 / chi_squared);
}

inline std::vector<tracking::Course> stable_person(const Life& life, Random random) {
  std::vector<tracking::Course> courses;
  std::vector<double> spells;
  std::vector<double> drifts;
  for (int i = 0; i < life.measures; ++i) {
    courses.push_back({static_cast<std::size_t>(i)});
    spells.push_back(random.normal());
    drifts.push_back(random.normal());
  }
  const auto carry = [](double& state, double kept, double fresh) {
    return state = kept * state + std::sqrt(1 - kept * kept) * fresh;
  };
  for (Day day = first_monday; std::ssize(courses[0].series) < life.days; day += std::chrono::days(1)) {
    const bool weekend = std::chrono::weekday(day).iso_encoding() > 5;
    const bool missed = random.chance(life.missed);
    const double amount = std::exp(random.normal(0, life.amount_spread));
    const double common = std::sqrt(life.correlation) * shock(random, life.heavy_tails);
    for (int i = 0; i < life.measures; ++i) {
      const double own = std::sqrt(1 - life.correlation) * shock(random, life.heavy_tails);
      double value = carry(spells[i], life.autocorrelation, common + own);
      if (life.amount_spread > 0) value = (value + random.normal() / std::sqrt(amount)) * std::sqrt(0.5);
      if (life.wander > 0) value += life.wander * carry(drifts[i], 1 - 1.0 / 60, random.normal());
      value += weekend ? life.weekend : 0;
      if (life.skew > 0) value = std::exp(life.skew * value);
      if (!missed) courses[i].series.push_back({day, value, amount, weekend});
    }
  }
  return courses;
}

using People = std::vector<std::vector<tracking::Course>>;

/// Finds everyone's changes, as one cohort.
inline tracking::CohortEvidence watch_together(People& people) {
  std::vector<const tracking::Course*> all;
  for (auto& courses : people) {
    weigh_evidence(courses);
    for (const tracking::Course& course : courses) all.push_back(&course);
  }
  tracking::CohortEvidence cohort(all);
  for (auto& courses : people) find_changes(courses, cohort, {});
  return cohort;
}

/// Half of the measures have a known direction of decline.
inline People stable_people(const Life& life, int count, Random random) {
  People people;
  for (int i = 0; i < count; ++i) {
    for (tracking::Course& course : people.emplace_back(stable_person(life, random.fork(i))))
      course.decline = course.measure % 2 == 0;
  }
  return people;
}

inline bool any_flag(const std::vector<tracking::Course>& courses) {
  return std::ranges::any_of(courses, [](const tracking::Course& course) { return !course.changes.empty(); });
}

}  // namespace inkling::testing
