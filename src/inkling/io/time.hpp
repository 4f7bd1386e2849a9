#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace inkling {

using Day = std::chrono::local_days;
using LocalTime = std::chrono::local_time<std::chrono::milliseconds>;
using Instant = std::chrono::sys_time<std::chrono::milliseconds>;

/// A clock reading, with its offset from UTC where the file gave one.
struct Timestamp {
  LocalTime local;
  std::optional<std::chrono::minutes> offset;
};

/// How to read 03/04/2026. The study file sets it as `date_order = "dmy"` or `"mdy"`.
enum class DateOrder { unknown, day_first, month_first };

/// ISO 8601 and the spellings that people and spreadsheets save, with or without a time. Empty when the text is no
/// date, or is ambiguous and `order` is unknown.
std::optional<Timestamp> parse_timestamp(std::string_view text, DateOrder order = DateOrder::unknown);

/// Whether the text is one date when read day first and another when read month first.
bool is_ambiguous_date(std::string_view text);

/// The order that a list of dates shows, as one 25/03/2026 does. Unknown when none shows it, or when they disagree.
DateOrder settle_date_order(std::span<const std::string> texts);

inline Day day_of(LocalTime time) { return std::chrono::floor<std::chrono::days>(time); }
/// 2026-03-10.
std::string format_day(Day day);
/// 2026-03-10T09:00:00.
std::string format_time(LocalTime time);

}  // namespace inkling
