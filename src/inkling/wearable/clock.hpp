#pragma once

#include <chrono>
#include <optional>

#include "inkling/dataset/modality.hpp"
#include "inkling/io/time_zone.hpp"

namespace inkling {

struct Moment {
  std::chrono::sys_seconds utc;
  /// The record's own; 0 where it has none.
  std::chrono::minutes offset{};

  Moment after(std::chrono::seconds length) const { return {utc + length, offset}; }
};

/// Goes between clock readings and the time line: by the study's time zone, or else by each record's own offset.
class Clock {
 public:
  explicit Clock(const Source& source);

  /// Empty for an empty timestamp.
  std::optional<Moment> moment(const std::optional<Timestamp>& timestamp) const;
  LocalTime local(Moment moment) const;
  /// The day of a daily value. One at midnight is a date, whatever its offset.
  std::optional<Day> day(const std::optional<Timestamp>& timestamp) const;

 private:
  std::optional<TimeZone> zone_;
};

/// For a file whose times are in UTC: a source without a time zone is a DataError.
void require_time_zone(const File& file, const Source& source);

}  // namespace inkling
