#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "inkling/wearable/clock.hpp"

namespace inkling {

/// Where two cover the same minute, the earlier in this list counts.
enum class Sensor {
  /// A worn device's count for every single minute, which alone can give a cadence.
  watch_minutes,
  watch,
  /// A worn device's totals for hours or parts of hours.
  watch_hours,
  app,
  phone,
  /// An app's total for most of a day. It would fill every idle minute, so it counts only on a day with nothing else.
  summary,
};

/// One device's records of one quantity, reduced to minutes as they arrive. Minutes are on the UTC time line, so that
/// overlaps are found whatever the clocks said.
class Track {
 public:
  using HourStart = std::chrono::sys_time<std::chrono::hours>;

  struct Hour {
    std::array<float, 60> sums{};
    /// The records behind each sum; 0 where the minute is not covered.
    std::array<std::uint8_t, 60> counts{};
    /// From UTC, by the first record.
    std::chrono::minutes offset{};
    /// The start and length of each amount that starts in this hour, to know it again.
    std::vector<std::uint32_t> spans;
  };

  /// Spreads an amount evenly over `length`, which is under 9 days. False, with nothing added, for a span seen before.
  bool add_amount(Moment start, std::chrono::seconds length, double amount);
  void add_reading(Moment time, double value);

  const std::map<HourStart, Hour>& hours() const { return hours_; }

  /// For the cache.
  friend auto fields_of(Track& track) {
    auto& [hours] = track;
    return std::tie(hours);
  }

 private:
  Hour& hour_at(std::chrono::sys_seconds time, std::chrono::minutes offset);

  std::map<HourStart, Hour> hours_;
};

}  // namespace inkling
