#pragma once

#include <optional>
#include <string_view>

#include "inkling/dataset/modality.hpp"
#include "inkling/io/table.hpp"

namespace inkling {

/// Where a plain typing table has each of our columns.
struct KeyColumns {
  using Position = std::optional<std::size_t>;

  struct Time {
    std::size_t position;
    double ms_per_unit;
  };

  /// The press, or in a table of events, the event's time.
  Time time;
  std::optional<Time> release;
  /// Present only in a table of events.
  Position event;
  Position key, code, keycode, hand, zone, tap_distance, tap_dx, tap_dy, assist, prompt, typed;
  Position participant, visit, session, task, device, keyboard, session_start, date;
};

/// Whether this could be the header of a typing table, if perhaps a faulty one.
bool is_key_header(const std::vector<std::string>& header, const Source& source);

Table read_key_table(const File& file, const Source& source);

/// A missing or unitless time column, or a wrong name in `Source::columns`, is a DataError.
KeyColumns find_key_columns(const Table& table, const Source& source);

}  // namespace inkling
