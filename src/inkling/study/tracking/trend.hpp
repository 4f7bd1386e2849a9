#pragma once

#include "inkling/stats/intervals.hpp"
#include "inkling/study/tracking/series.hpp"

namespace inkling::tracking {

inline constexpr std::size_t fewest_days_for_trend = 20;

/// The change in 30 calendar days; missing for a short series. The line is fitted to the levels of 4 to 8 blocks of
/// consecutive days, and their scatter gives the interval: blocks are nearly independent where days are not.
Estimate monthly_trend(Stretch series);

}  // namespace inkling::tracking
