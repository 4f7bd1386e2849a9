#pragma once

#include <map>
#include <optional>
#include <span>

#include "inkling/wearable/day.hpp"
#include "inkling/wearable/log.hpp"

namespace inkling {

struct DaySleep {
  /// Time asleep and in bed, of the sleeps that end on this day.
  Totals totals;
  std::optional<Night> night;
  /// The minutes of this day's clock that were spent in bed, whichever day the sleep ended on.
  MinuteFlags in_bed;
};

/// Overlapping records count once. Where they disagree the better sensor is believed, and else the one that says awake.
std::map<Day, DaySleep> sleep_by_day(std::span<const WearLog* const> logs, const Clock& clock);

}  // namespace inkling
