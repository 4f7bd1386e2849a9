#include <algorithm>

#include "inkling/base/text.hpp"
#include "inkling/io/column_names.hpp"
#include "inkling/wearable/formats/formats.hpp"
#include "inkling/wearable/formats/table_log.hpp"

namespace inkling {
namespace {

/// Only a file's name, such as steps_2026-03-01.csv, tells its series from others with the same columns.
struct TakeoutSeries {
  std::string_view name;
  std::string_view column;
  Quantity quantity;
};

constexpr auto takeout_series = std::to_array<TakeoutSeries>({
    {"steps", "steps", Quantity::steps},
    {"distance", "distance", Quantity::distance_m},
    {"calories", "calories", Quantity::energy_kcal},
    {"heart_rate", "beats per minute", Quantity::heart_rate},
    {"daily_resting_heart_rate", "beats per minute", Quantity::resting_heart_rate},
    {"UserSleepStages", "sleep_stage_type", Quantity::sleep_minutes},
});

const TakeoutSeries* series_of_takeout(const File& file) {
  const std::string stem = file.path().stem().string();
  const auto* const found =
      std::ranges::find(takeout_series, std::string_view(stem).substr(0, stem.find_last_not_of("0123456789-_") + 1),
                        &TakeoutSeries::name);
  return found == takeout_series.end() ? nullptr : found;
}

/// The account also holds what the phone and other apps counted for the same minutes.
Sensor takeout_sensor(std::string_view source) {
  const auto holds = [&](const char* part) { return source.find(part) != std::string_view::npos; };
  if (holds("Phone") || holds("MobileTrack")) return Sensor::phone;
  return holds("Health Connect") || holds("Health Kit") || holds(" App") ? Sensor::app : Sensor::watch_minutes;
}

void read_takeout_stages(const Table& table, const Clock& clock, LogWriter& writer) {
  const auto starts = table.timestamps(table.column("sleep_stage_start"), DateOrder::month_first);
  const auto ends = table.timestamps(table.column("sleep_stage_end"), DateOrder::month_first);
  const std::size_t type = table.column("sleep_stage_type");
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const auto start = clock.moment(starts[row]);
    const auto end = clock.moment(ends[row]);
    const std::string stage = fold(table.cell(row, type));
    const bool asleep = stage == "light" || stage == "deep" || stage == "rem" || stage == "asleep";
    writer.add_sleep(end ? start : std::nullopt, start && end ? end->utc - start->utc : std::chrono::seconds(0),
                     asleep ? SleepState::asleep : SleepState::awake, Sensor::watch);
  }
}

void read_takeout_values(const Table& table, const TakeoutSeries& series, const Clock& clock, LogWriter& writer) {
  const auto times = table.timestamps(table.column("timestamp"), DateOrder::month_first);
  const std::size_t values = table.column(series.column);
  const auto sources = table.find("data source");
  const std::chrono::minutes length(is_rate(series.quantity) ? 0 : 1);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::string_view source = sources ? table.cell(row, *sources) : "";
    if (series.quantity == Quantity::resting_heart_rate) {
      writer.state(clock.day(times[row]), series.quantity, table.number(row, values));
    } else {
      writer.add({series.quantity, clock.moment(times[row]), length, table.number(row, values)}, takeout_sensor(source),
                 source);
    }
  }
}

bool is_takeout_table(const File& file, std::string_view head, const Source&) {
  const TakeoutSeries* series = series_of_takeout(file);
  if (!series || file.extension() != ".csv") return false;
  const ColumnNames names(file, head);
  return names.has(series->column) &&
         (names.has("data source") || file.name().find("_GoogleData/") != std::string::npos);
}

std::vector<Recording> read_takeout_table(const File& file, const Source& source, Quality& quality) {
  require_time_zone(file, source);
  if (!series_of_takeout(file))
    throw DataError({file.name()}, "Only its name in the export says what this file holds. Give it that name again.");
  const TakeoutSeries& series = *series_of_takeout(file);
  const Table table =
      read_table(file, {.encoding = source.encoding, .expected = {std::string(series.column)}, .log = true});
  TableLog log(table, std::nullopt, "Fitbit", quality);
  if (table.rows() == 0) return {};
  if (series.quantity == Quantity::sleep_minutes) {
    read_takeout_stages(table, Clock(source), *log.writer_for(0));
  } else {
    read_takeout_values(table, series, Clock(source), *log.writer_for(0));
  }
  return std::move(log).finish();
}

}  // namespace

Format takeout_table_format() {
  return {"fitbit-takeout-csv", "The CSV files of a Fitbit account's export, from Google Takeout", is_takeout_table,
          read_takeout_table};
}

}  // namespace inkling
