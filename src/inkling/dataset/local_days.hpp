#pragma once

#include <string>
#include <string_view>

#include "inkling/base/error.hpp"
#include "inkling/dataset/modality.hpp"

namespace inkling {

/// The note of a recording whose start is in UTC, since nothing gave the person's time zone.
inline constexpr const char* dated_in_utc = "dated in UTC";

inline constexpr std::string_view time_zone_advice =
    "Give it with --timezone, or in the study file, as in timezone = \"Europe/Athens\".";

/// For whatever depends on the day on which a recording was made.
inline void require_local_day(const Recording& recording) {
  if (!recording.notes.contains(dated_in_utc)) return;
  throw DataError("These logs' times are in UTC, so a person's days cannot be told without their time zone. " +
                  std::string(time_zone_advice));
}

}  // namespace inkling
