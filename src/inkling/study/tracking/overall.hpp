#pragma once

#include <span>

#include "inkling/study/tracking/diaries.hpp"

namespace inkling::tracking {

inline constexpr int fewest_in_overall = 3;

/// Gives the overall measure its values on days that share a baseline. It is the mean of the measures that have a
/// direction of decline, each in SDs of its baseline, and so shows many small changes that agree. Being a series like
/// any other, it needs no estimate of how its members correlate.
void fill_overall(std::span<Entry> days, const std::vector<Measure>& measures, std::size_t overall,
                  std::size_t baseline_days);

}  // namespace inkling::tracking
