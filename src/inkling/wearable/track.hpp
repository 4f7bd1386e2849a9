#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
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

/// One device's records of one quantity, in 8 bytes each, since an export's years are all held until every device's are
/// known. Times are on the UTC time line, so that overlaps are found whatever the clocks said.
class Track {
 public:
  using HourStart = std::chrono::sys_time<std::chrono::hours>;

  struct Hour {
    std::array<float, 60> sums{};
    /// The readings behind each sum, or 1 for an amount; 0 where the minute is not covered.
    std::array<std::uint32_t, 60> counts{};
    /// From UTC.
    std::chrono::minutes offset{};
  };

  /// Spreads an amount evenly over `length`, which is under 3 days. False, with nothing added, for a span seen before.
  bool add_amount(Moment start, std::chrono::seconds length, double amount);
  void add_reading(Moment time, double value);

  /// In order of time.
  void for_each_hour(const std::function<void(HourStart, const Hour&)>& visit) const;
  /// The first and last second that it covers.
  std::array<Moment, 2> ends() const { return ends_; }

  /// For the cache.
  friend auto fields_of(Track& track) {
    auto& [blocks, ends, holds_readings] = track;
    return std::tie(blocks, ends, holds_readings);
  }

 private:
  using BlockStart = std::chrono::sys_time<std::chrono::duration<std::int64_t, std::ratio<4L * 3600>>>;

  struct Entry {
    /// Into its block.
    std::uint32_t second : 14;
    /// An amount's length in seconds, or the number of a minute's readings.
    std::uint32_t extent : 18;
    float sum;
  };

  struct Block {
    /// By second, then extent.
    std::vector<Entry> entries;
    /// In minutes, for each hour.
    std::array<std::int16_t, 4> offsets{};

    friend auto fields_of(Block& block) { return std::tie(block.entries, block.offsets); }
  };

  /// The entries of the block in which a record starts, and the second at which it does.
  std::pair<std::vector<Entry>&, std::uint32_t> place(Moment start, std::chrono::seconds length);

  std::map<BlockStart, Block> blocks_;
  std::array<Moment, 2> ends_{};
  bool holds_readings_ = false;
};

}  // namespace inkling
