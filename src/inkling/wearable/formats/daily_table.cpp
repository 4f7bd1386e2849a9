#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "inkling/io/column_names.hpp"
#include "inkling/wearable/formats/formats.hpp"
#include "inkling/wearable/formats/table_log.hpp"

namespace inkling {
namespace {

struct DailyName {
  std::string name;
  /// The name without its unit.
  std::string_view stem;
  Quantity quantity;
  double factor;
};

/// A column's name carries its unit: `distance_km`, `sleep_minutes`.
const std::vector<DailyName>& daily_names() {
  static const std::vector<DailyName> names = [] {
    std::vector<DailyName> all{{"steps", "steps", Quantity::steps, 1},
                               {"calories", "calories", Quantity::energy_kcal, 1},
                               {"heart_rate", "heart_rate", Quantity::heart_rate, 1},
                               {"resting_heart_rate", "resting_heart_rate", Quantity::resting_heart_rate, 1}};
    const auto add = [&](std::string_view stem, Quantity quantity) {
      for (const char* unit :
           {"m", "km", "mi", "miles", "kcal", "kj", "bpm", "hours", "h", "minutes", "min", "s", "ms"}) {
        const std::optional<double> factor = unit_factor(quantity, unit);
        if (factor) all.push_back({fmt::format("{}_{}", stem, unit), stem, quantity, *factor});
      }
    };
    add("distance", Quantity::distance_m);
    add("energy", Quantity::energy_kcal);
    add("active_energy", Quantity::active_kcal);
    add("resting_energy", Quantity::resting_kcal);
    add("heart_rate", Quantity::heart_rate);
    add("resting_heart_rate", Quantity::resting_heart_rate);
    add("sleep", Quantity::sleep_minutes);
    add("in_bed", Quantity::in_bed_minutes);
    add("sitting", Quantity::sitting_minutes);
    add("light", Quantity::light_minutes);
    add("moderate", Quantity::moderate_minutes);
    add("vigorous", Quantity::vigorous_minutes);
    add("cycling", Quantity::cycling_minutes);
    add("wear", Quantity::wear_minutes);
    return all;
  }();
  return names;
}

void check_daily_mapping(const Source& source) {
  std::vector<std::string> known{"participant", "date"};
  for (const DailyName& daily : daily_names()) known.push_back(daily.name);
  for (const auto& [ours, theirs] : source.columns) {
    if (std::ranges::find(known, ours) != known.end()) continue;
    const auto with_unit = std::ranges::find(daily_names(), ours, &DailyName::stem);
    source.options["columns"][ours].fail(
        with_unit == daily_names().end()
            ? fmt::format("a daily table has no column '{}'. {}", ours, suggest(ours, known))
            : fmt::format("'{}' needs its unit in its name, as in '{}'.", ours, with_unit->name));
  }
}

/// The column that the study maps to the first of `names`, or else the first of them that the table has.
std::optional<std::size_t> key_column(const Table& table, const Source& source, const std::vector<std::string>& names) {
  if (const auto mapped = source.columns.find(names[0]); mapped != source.columns.end()) {
    return table.column(mapped->second);
  }
  for (const std::string& name : names) {
    if (const auto column = table.find(name)) return column;
  }
  return std::nullopt;
}

/// One for each quantity; a mapped column goes before one that happens to have our name.
std::vector<QuantityColumn> measure_columns(const Table& table, const Source& source, Quality& quality) {
  std::vector<QuantityColumn> columns;
  const auto lacks = [&](Quantity quantity) {
    return std::ranges::find(columns, quantity, &QuantityColumn::quantity) == columns.end();
  };
  for (const auto& [name, stem, quantity, factor] : daily_names()) {
    const auto mapped = source.columns.find(name);
    if (mapped != source.columns.end()) columns.push_back({table.column(mapped->second), quantity, factor});
  }
  for (const auto& [name, stem, quantity, factor] : daily_names()) {
    const std::optional<std::size_t> column = table.find(name);
    if (!column || !lacks(quantity)) continue;
    const bool taken = std::ranges::find(columns, *column, &QuantityColumn::column) != columns.end();
    if (!taken) columns.push_back({*column, quantity, factor});
  }
  std::string_view warned;
  for (const auto& [name, stem, quantity, factor] : daily_names()) {
    if (stem == warned || !lacks(quantity) || !table.find(stem)) continue;
    quality.warnings.insert(fmt::format(
        "A daily table's column '{}' was not read, for lack of a unit. Name it with one, as in '{}'.", stem, name));
    warned = stem;
  }
  return columns;
}

/// One impossible value is damage; a column of them is in another unit.
void check_daily_unit(const Table& table, const TableLog& log, const QuantityColumn& column) {
  std::size_t possible = 0;
  std::vector<std::size_t> impossible;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const double value = log.value(row, column).value_or(0);
    if (value <= 0) continue;
    if (is_possible(column.quantity, value)) {
      ++possible;
    } else {
      impossible.push_back(row);
    }
  }
  if (impossible.size() <= possible) return;
  throw DataError(table.place(impossible[0]),
                  fmt::format("'{}' is {}, which is impossible for a day, as are most of its values. Give the column's "
                              "real unit in its name or in `columns`, as in 'sleep_minutes' or 'distance_km'.",
                              table.header()[column.column], table.cell(impossible[0], column.column)));
}

bool is_daily_table(const File& file, std::string_view head, const Source& source) {
  const ColumnNames names(file, head);
  const auto is_there = [&](const auto& mapping) { return names.has(mapping.second); };
  if (std::ranges::any_of(source.columns, is_there)) return true;
  return (names.has("date") || names.has("day")) &&
         std::ranges::any_of(daily_names(), [&](const DailyName& daily) { return names.has(daily.name); });
}

std::vector<Recording> read_daily_table(const File& file, const Source& source, Quality& quality) {
  check_daily_mapping(source);
  TableOptions options{.encoding = source.encoding, .expected = {"date", "day", "steps"}, .log = true};
  for (const auto& [ours, theirs] : source.columns) options.expected.push_back(theirs);
  const Table table = read_table(file, options);
  const auto id = key_column(table, source,
                             {"participant", "participant_id", "id", "subject", "subject_id", "record_id", "patient",
                              "patient_id", "user", "user_id"});
  const auto date = key_column(table, source, {"date", "day"});
  if (!date) throw DataError({table.file()}, R"(no column holds the date. Name it: columns = { date = "..." }.)");
  const auto times = table.timestamps(*date, source.date_order);
  if (!times.empty() && std::ranges::none_of(times, &std::optional<Timestamp>::has_value)) {
    throw DataError(table.place(0), fmt::format("'{}' must hold dates such as 2026-03-10, but here it is '{}'.",
                                                table.header()[*date], table.cell(0, *date)));
  }

  TableLog log(table, id, "", quality);
  const std::vector<QuantityColumn> columns = measure_columns(table, source, quality);
  for (const QuantityColumn& column : columns) check_daily_unit(table, log, column);
  const Clock clock(source);
  std::map<std::pair<std::string_view, Day>, std::size_t> first_rows;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::optional<Day> day = clock.day(times[row]);
    const std::string_view person = id ? table.cell(row, *id) : "";
    if (day && (!id || !person.empty())) {
      const std::size_t first = first_rows.try_emplace({person, *day}, row).first->second;
      const auto differs = [&](const QuantityColumn& c) { return log.value(row, c) != log.value(first, c); };
      if (first != row && std::ranges::any_of(columns, differs)) {
        throw DataError(table.place(row),
                        fmt::format("{} was given on line {} too, with other values. Keep one row for each person and "
                                    R"(day, and name the column of ids 'participant' or map it in `columns`.)",
                                    format_day(*day), table.place(first).line));
      }
    }
    log.state(row, day, columns);
  }
  return std::move(log).finish();
}

}  // namespace

Format daily_table_format() {
  return {"daily-table", "A row for each person and day: participant, date, steps, sleep_hours and so on",
          is_daily_table, read_daily_table};
}

}  // namespace inkling
