#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "inkling/study/tracking/persistence.hpp"

namespace inkling::tracking {

/// The days with data over which `Criteria::false_alarms` holds.
inline constexpr int promise_days = 180;
/// The days with data after the baseline that the quickest flag needs.
inline constexpr std::size_t shortest_window = 7;

struct Criteria {
  std::size_t baseline_days = 14;
  /// The chance that a person who does not change gets a flag, in any measure, in `promise_days` days with data.
  double false_alarms = 0.05;
};

struct Change {
  /// The day of the flag. All else but `ended` is as it was known on that day.
  Day flagged;
  /// The first day of the window that showed it.
  Day since;
  double baseline;
  /// The window's level less the baseline's.
  double size;
  /// The person's SD from day to day.
  double sd;
  /// When less than half of it was left.
  std::optional<Day> ended;
};

/// What is held against one baseline: one measure, on one device, from one restart to the next.
struct Course {
  std::size_t measure;
  std::string device;
  Series series;
  std::vector<Change> changes;
  /// The day of the restart that ended it.
  std::optional<Day> closed;
  /// The measure's traits: 1 or -1 where a decline raises or lowers it, and how slowly it is expected to move.
  int decline = 0;
  Persistence shipped;
  /// What this course tells of its persistence, and what all the person's courses do.
  Evidence evidence;
  std::shared_ptr<const Evidence> of_person;
};

/// Fills in the evidence of one person's courses.
void weigh_evidence(std::vector<Course>& courses);

/// For each measure, what everyone's courses tell of its persistence.
class CohortEvidence {
 public:
  explicit CohortEvidence(std::span<const Course* const> courses);

  /// From other courses up to `today`, and from this one up to `own_until`.
  Belief belief(const Course& course, Day own_until, Day today) const;

 private:
  std::map<std::size_t, Evidence> by_measure_;
};

/// Fills in the changes of one person's courses, which share the allowance of false alarms. A day's flag depends on
/// that day and earlier ones alone, the cohort's too.
void find_changes(std::vector<Course>& courses, const CohortEvidence& cohort, const Criteria& criteria);

}  // namespace inkling::tracking
