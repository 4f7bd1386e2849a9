#pragma once

#include "inkling/stats/intervals.hpp"
#include "inkling/study/tracking/changes.hpp"

namespace inkling::tracking {

inline constexpr std::size_t fewest_days_for_trend = 20;

/// The change in 30 calendar days; missing for a short series. The line is fitted to the levels of 4 to 8 blocks of
/// consecutive days. The interval is the wider of two: from the blocks' scatter, and from how far a stable person's
/// level would wander.
Estimate monthly_trend(const Course& course, const CohortEvidence& cohort);

}  // namespace inkling::tracking
