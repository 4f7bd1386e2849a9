#pragma once

#include <chrono>
#include <cstdint>

#include "inkling/io/time_zone.hpp"

namespace inkling::collect {

inline constexpr std::int64_t minute_ms = 60'000;
inline constexpr std::int64_t day_ms = 24 * 60 * minute_ms;

/// Since 1970.
inline std::int64_t now_ms() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now().time_since_epoch()).count();
}

inline Day day_at(std::int64_t time_ms, const TimeZone& zone) {
  return day_of(zone.to_local(Instant(std::chrono::milliseconds(time_ms))));
}

}  // namespace inkling::collect
