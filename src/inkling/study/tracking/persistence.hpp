#pragma once

#include <functional>
#include <span>
#include <vector>

#include "inkling/base/matrix.hpp"
#include "inkling/study/tracking/series.hpp"

namespace inkling::tracking {

/// Noise that moves slowly cannot be told from a change by a few weeks of one person. So how much of it a measure has
/// is learnt from the whole cohort, starting from shipped values, and a person's own days then move that belief.

/// The days over which a wandering level forgets where it was.
inline constexpr double wander_memory_days = 60;

/// A stable measure is short spells on top of a wandering level.
struct Persistence {
  /// Of the spells, between one day with data and the next.
  double correlation = 0.35;
  /// The SD of the level, in SDs of the spells.
  double wander = 0.4;

  /// Between the levels of days so far apart, in variances of the spells.
  double wander_covariance(double days) const;
  /// The variance of the mean of `days`, in variances of the spells, from the spells and from the level.
  double spell_variance(Stretch days) const;
  double wander_variance(Stretch days) const;
  /// What `Noise::roughness` would be for such days, in variances of the spells.
  double roughness(Stretch days) const;
};

/// A number for each of a grid of correlations (rows) and wanders (columns).
using Grid = Eigen::Array<float, 7, 7>;

/// The log-likelihood of all the days up to and including `day`.
struct DatedEvidence {
  Day day;
  Grid total;
};
/// In time order.
using Evidence = std::vector<DatedEvidence>;

/// What a series tells, every week or few. A single step in it is allowed to be a real change.
Evidence evidence_in(Stretch series);
Evidence pool_evidence(std::span<const Evidence* const> series);
Grid known_on(const Evidence& evidence, Day day);

class Belief {
 public:
  /// At first a measure is as likely to be like the person's other measures as to be as shipped. Other courses of the
  /// same measure settle that, and the course's own days have the last word.
  Belief(Persistence shipped, const Grid& other_measures, const Grid& other_courses, const Grid& own);

  /// A value of the positive `figure` that is somewhat above the likeliest, by as much as it is in doubt.
  double cautious(const std::function<double(Persistence)>& figure) const;

 private:
  Grid weights_;
};

}  // namespace inkling::tracking
