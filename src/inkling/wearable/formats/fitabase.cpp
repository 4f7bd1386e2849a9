#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/io/column_names.hpp"
#include "inkling/wearable/formats/formats.hpp"
#include "inkling/wearable/formats/table_log.hpp"

namespace inkling {
namespace {

enum class FitabaseRow { day, hour, minute, pulse, sleep_minute, sleep_stage };

struct FitabaseLayout {
  std::string_view time;
  /// Where the time column's name is a common one, another that marks the file as Fitabase's.
  std::string_view mark;
  FitabaseRow row;
};

constexpr auto fitabase_layouts = std::to_array<FitabaseLayout>({
    {"ActivityDate", "TotalSteps", FitabaseRow::day},
    {"ActivityDay", "ActivityDay", FitabaseRow::day},
    {"SleepDay", "SleepDay", FitabaseRow::day},
    {"ActivityHour", "ActivityHour", FitabaseRow::hour},
    {"ActivityMinute", "ActivityMinute", FitabaseRow::minute},
    {"Time", "SleepStage", FitabaseRow::sleep_stage},
    {"Date", "LogId", FitabaseRow::sleep_minute},
    {"Time", "Value", FitabaseRow::pulse},
});

struct FitabaseColumn {
  std::string_view name;
  Quantity quantity;
  double factor = 1;
};

constexpr auto fitabase_columns = std::to_array<FitabaseColumn>({
    {"TotalSteps", Quantity::steps},
    {"StepTotal", Quantity::steps},
    {"Steps", Quantity::steps},
    {"TotalDistance", Quantity::distance_m, 1000},
    {"Calories", Quantity::energy_kcal},
    {"SedentaryMinutes", Quantity::sitting_minutes},
    {"LightlyActiveMinutes", Quantity::light_minutes},
    {"FairlyActiveMinutes", Quantity::moderate_minutes},
    {"VeryActiveMinutes", Quantity::vigorous_minutes},
    {"RestingHeartRate", Quantity::resting_heart_rate},
    {"TotalMinutesAsleep", Quantity::sleep_minutes},
    {"TotalTimeInBed", Quantity::in_bed_minutes},
});

const FitabaseLayout* fitabase_layout(const File& file, std::string_view head) {
  const ColumnNames names(file, head);
  for (const FitabaseLayout& layout : fitabase_layouts) {
    if (!names.has(layout.time) || !names.has(layout.mark)) continue;
    // Any series could be headed Time and Value.
    const bool named_as_pulse = fold(file.path().filename().string()).find("heart") != std::string::npos;
    if (layout.row != FitabaseRow::pulse || named_as_pulse) return &layout;
  }
  return nullptr;
}

/// Fitabase puts the month first. A spreadsheet that saved the file again may not, and then its dates show it.
std::vector<std::optional<Timestamp>> fitabase_times(const Table& table, std::size_t column, DateOrder order) {
  try {
    return table.timestamps(column, order);
  } catch (const DataError&) {
    return table.timestamps(column, DateOrder::month_first);
  }
}

/// Part of what a row covers. A wide file has a column for each minute of the row's hour.
struct FitabaseCell {
  QuantityColumn column;
  std::chrono::minutes delay;
  std::chrono::minutes length;
};

std::vector<FitabaseCell> fitabase_cells(const Table& table, FitabaseRow row) {
  const std::chrono::minutes none(0);
  if (row == FitabaseRow::pulse) return {{{table.column("Value"), Quantity::heart_rate}, none, none}};
  std::vector<FitabaseCell> cells;
  for (const auto& [name, quantity, factor] : fitabase_columns) {
    if (const auto column = table.find(name)) {
      cells.push_back({{*column, quantity, factor}, none, std::chrono::minutes(row == FitabaseRow::hour ? 60 : 1)});
    }
    for (int minute = 0; row == FitabaseRow::hour && minute < 60; ++minute) {
      if (const auto column = table.find(fmt::format("{}{:02}", name, minute))) {
        cells.push_back({{*column, quantity, factor}, std::chrono::minutes(minute), std::chrono::minutes(1)});
      }
    }
  }
  return cells;
}

using FitabaseTimes = std::vector<std::optional<Timestamp>>;

void read_fitabase_days(const Table& table, const FitabaseTimes& times, const Clock& clock, TableLog& log) {
  std::vector<QuantityColumn> columns;
  for (const FitabaseCell& cell : fitabase_cells(table, FitabaseRow::day)) columns.push_back(cell.column);
  for (std::size_t row = 0; row < table.rows(); ++row) log.state(row, clock.day(times[row]), columns);
}

void read_fitabase_series(const Table& table, FitabaseRow kind, const FitabaseTimes& times, const Clock& clock,
                          TableLog& log) {
  const std::vector<FitabaseCell> cells = fitabase_cells(table, kind);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    LogWriter* writer = log.writer_for(row);
    if (!writer) continue;
    const std::optional<Moment> start = clock.moment(times[row]);
    for (const auto& [column, delay, length] : cells) {
      if (table.blank(row, column.column)) continue;
      writer->add({column.quantity, start ? std::optional(start->after(delay)) : start, length, log.value(row, column)},
                  length.count() > 1 ? Sensor::watch_hours : Sensor::watch_minutes);
      if (!start) break;
    }
  }
}

/// A classic log has 1 for asleep, 2 for restless and 3 for awake. One with stages names them, every 30 seconds.
void read_fitabase_sleep(const Table& table, bool stages, const FitabaseTimes& times, const Clock& clock,
                         TableLog& log) {
  const std::optional<std::size_t> column = table.find(stages ? "SleepStage" : "value");
  for (std::size_t row = 0; column && row < table.rows(); ++row) {
    LogWriter* writer = log.writer_for(row);
    if (!writer || table.blank(row, *column)) continue;
    const bool asleep = stages ? fold(table.cell(row, *column)) != "wake" : table.number(row, *column) == 1;
    writer->add_sleep(clock.moment(times[row]), std::chrono::seconds(stages ? 30 : 60),
                      asleep ? SleepState::asleep : SleepState::awake, Sensor::watch);
  }
}

bool is_fitabase(const File& file, std::string_view head, const Source& source) {
  return source.columns.empty() && fitabase_layout(file, head) != nullptr;
}

std::vector<Recording> read_fitabase(const File& file, const Source& source, Quality& quality) {
  const FitabaseLayout* found = fitabase_layout(file, file.head(source.encoding));
  if (!found) {
    throw DataError(
        {file.name()},
        "This lacks the columns of Fitabase's files. Leave it out, or remove `format` from the study file.");
  }
  const FitabaseLayout& layout = *found;
  const Table table = read_table(file, {.encoding = source.encoding,
                                        .sheet = source.options["worksheet"].text_or(""),
                                        .expected = {std::string(layout.time)},
                                        .log = true});
  const FitabaseTimes times = fitabase_times(table, table.column(layout.time), source.date_order);
  const Clock clock(source);
  TableLog log(table, table.find("Id"), "Fitbit", quality);
  if (layout.row == FitabaseRow::day) {
    read_fitabase_days(table, times, clock, log);
  } else if (layout.row == FitabaseRow::sleep_minute || layout.row == FitabaseRow::sleep_stage) {
    read_fitabase_sleep(table, layout.row == FitabaseRow::sleep_stage, times, clock, log);
  } else {
    read_fitabase_series(table, layout.row, times, clock, log);
  }
  return std::move(log).finish();
}

}  // namespace

Format fitabase_format() {
  return {"fitabase", "Fitabase's daily, hourly, minute, sleep and heart-rate CSV files", is_fitabase, read_fitabase};
}

}  // namespace inkling
