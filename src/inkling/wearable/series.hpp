#pragma once

#include <map>
#include <span>
#include <vector>

#include "inkling/wearable/day.hpp"
#include "inkling/wearable/log.hpp"

namespace inkling {

/// What the tracks say of one local day, each minute by the best sensor that covered it.
struct DaySeries {
  Totals totals;
  bool has_steps = false;
  /// The minutes of the clock that have any, with their steps.
  std::vector<std::pair<std::uint32_t, float>> steps;
  /// The least trusted sensor behind any of the steps, and whether any came as hourly totals.
  Sensor step_sensor = Sensor::watch_minutes;
  bool hourly_steps = false;
  /// The minutes that a tracker's minute or hourly series of steps covers, zeros included.
  std::size_t listed_minutes = 0;
  MinuteFlags cycling;
  /// Minutes with a heart-rate reading, and those that the readings show as worn.
  MinuteFlags pulse;
  MinuteFlags worn;

  /// The hour that repeats when clocks go back is added to its twin.
  std::vector<float> steps_by_minute() const;
};

std::map<Day, DaySeries> series_by_day(std::span<const WearLog* const> logs, const Clock& clock);

}  // namespace inkling
