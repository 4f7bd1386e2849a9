#include "inkling/collect/store/labels.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "inkling/base/missing.hpp"
#include "inkling/base/text.hpp"
#include "inkling/collect/store/audit.hpp"
#include "inkling/collect/store/people.hpp"
#include "inkling/collect/store/protocol.hpp"
#include "inkling/io/csv_writer.hpp"
#include "inkling/io/number.hpp"
#include "inkling/io/table.hpp"
#include "inkling/scales/scales.hpp"
#include "inkling/scales/scores.hpp"

namespace inkling::collect {
namespace {

const ScaleBook& built_in_scales() {
  static const ScaleBook book = load_scales();
  return book;
}

/// One spelling for each column, so that "Group" typed today and "group" imported tomorrow are one.
std::string label_name(std::string_view written, const Place& place) {
  const ScaleItem* item = built_in_scales().find(written);
  std::string name = item ? item->name : column_key(written);
  if (name.empty() || name.size() > 100 || name == "participant" || name == "date") {
    throw DataError(place, fmt::format("'{}' cannot name a label. Choose a short name such as group or age.", written));
  }
  return name;
}

void put_label(Sql& sql, const Label& label, const Place& place) {
  const std::string name = label_name(label.name, place);
  if (label.value.empty()) {
    sql.run("DELETE FROM labels WHERE participant = ? AND date = ? AND name = ?",
            {label.participant, label.date, name});
    return;
  }
  sql.run("INSERT INTO labels VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value",
          {label.participant, label.date, name, label.value});
}

/// Now, and not at the analysis, when nobody remembers the right score.
void check_scores(Sql& sql, const std::string& participant, const std::string& date, const Place& place) {
  Scores scores;
  for (const Json& row :
       sql.rows("SELECT name, value FROM labels WHERE participant = ? AND date = ?", {participant, date})) {
    const std::string name = text_of(row["name"]);
    const std::string value = text_of(row["value"]);
    if (const ScaleItem* item = built_in_scales().find(name)) {
      add_score(scores, *item, {name, value, parse_number(value).value_or(missing), place});
    }
  }
  with_totals(built_in_scales(), scores, place);
}

/// The export has decimal points, whatever was typed.
std::string with_decimal_point(std::string_view text, std::optional<double> number) {
  return number && text.find(',') != std::string_view::npos ? fmt::to_string(*number) : std::string(text);
}

std::string participant_at(Sql& sql, const Table& table, std::size_t row, std::size_t column) {
  const std::string_view written = table.cell(row, column);
  const Json id = sql.value("SELECT id FROM participants WHERE id = upper(?)", {written});
  if (!id.is_null()) return text_of(id);
  throw DataError(
      table.place(row),
      fmt::format("nobody is enrolled as '{}'. Use the ids on the Participants page, or remove the row.", written));
}

std::vector<std::string> sheet_dates(const Table& table, std::optional<std::size_t> column, DateOrder order) {
  std::vector<std::string> dates(table.rows());
  if (!column) return dates;
  const auto times = table.timestamps(*column, order);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (times[row]) {
      dates[row] = format_day(day_of(times[row]->local));
    } else if (!table.blank(row, *column)) {
      throw DataError(table.place(row),
                      fmt::format("'{}' is no date. Write it as 2026-03-25.", table.cell(row, *column)));
    }
  }
  return dates;
}

/// As text, a negative number would get the apostrophe that guards against formulas.
void add_value(CsvWriter& csv, const std::string& value) {
  const std::optional<double> negative = value.starts_with('-') ? parse_number(value) : std::nullopt;
  if (negative) {
    csv.number(*negative);
  } else {
    csv.text(value);
  }
}

}  // namespace

std::string checked_date(std::string_view text) {
  if (trim(text).empty()) return {};
  const auto time = parse_timestamp(text);
  if (!time) throw DataError(fmt::format("'{}' is no date, or could be two. Write it as 2026-03-25.", text));
  return format_day(day_of(time->local));
}

void set_label(Sql& sql, const Label& label) {
  state_of(sql, label.participant);
  const std::string_view value = trim(label.value);
  const std::string date = checked_date(label.date);
  const NumberReadings number = read_number(value);
  const auto sole_reading = number.with_decimal_point ? std::nullopt : number.with_decimal_comma;
  put_label(sql, {label.participant, date, label.name, with_decimal_point(value, sole_reading)}, {});
  check_scores(sql, label.participant, date, {});
  audit(sql, {value.empty() ? "removed a label" : "set a label", label.participant});
}

std::size_t import_sheet(Sql& sql, const File& file, DateOrder order) {
  const Table table = read_table(file, {.expected = {"participant", "id"}});
  const std::size_t ids =
      table.find("id") && !table.find("participant") ? table.column("id") : table.column("participant");
  const auto date_column = table.find("date");
  const std::vector<std::string> dates = sheet_dates(table, date_column, order);
  std::vector<ValueLabels> labels(table.header().size());
  for (std::size_t column = 0; column < labels.size(); ++column)
    if (!is_scale_item(table.header()[column])) labels[column] = table.labels(column);
  std::map<std::tuple<std::string, std::string, std::string>, std::string> taken;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::string participant = participant_at(sql, table, row, ids);
    for (std::size_t column = 0; column < table.header().size(); ++column) {
      if (column == ids || column == date_column || table.header()[column].empty() || table.blank(row, column))
        continue;
      const std::string name = label_name(table.header()[column], {table.file()});
      // The sheet of links is the natural one to add labels to, but its links are secrets.
      if (name == "link") continue;
      const std::string_view cell = table.cell(row, column);
      const std::string value = labels[column].empty() ? with_decimal_point(cell, table.number(row, column))
                                                       : labels[column].find(cell)->second;
      const std::string& first = taken.try_emplace({participant, dates[row], name}, value).first->second;
      if (first != value) {
        throw DataError(table.place(row), fmt::format("{} has {} '{}' here, but '{}' before. Correct one, or give each "
                                                      "visit its `date`.",
                                                      participant, name, value, first));
      }
      put_label(sql, {participant, dates[row], name, value}, table.place(row));
    }
    check_scores(sql, participant, dates[row], table.place(row));
  }
  audit(sql, {.action = "imported a sheet", .detail = count_of(taken.size(), "value")});
  return taken.size();
}

LabelSheet label_sheet(Sql& sql) {
  using Values = std::map<std::string, std::string>;
  std::map<std::string, std::map<std::string, Values>> by_person_and_date;
  std::vector<std::string> names;
  LabelSheet sheet;
  sql.each(
      "SELECT id, date, name, value FROM participants LEFT JOIN labels ON participant = id "
      "WHERE state != 'wants_erasure' ORDER BY labels.rowid",
      {}, [&](const Json& row) {
        Values& values = by_person_and_date[text_of(row["id"])][text_of(row["date"])];
        const std::string name = text_of(row["name"]);
        if (name.empty()) return;
        values[name] = text_of(row["value"]);
        sheet.dated |= !text_of(row["date"]).empty();
        if (std::ranges::find(names, name) == names.end()) names.push_back(name);
      });

  CsvWriter csv;
  csv.text("participant");
  if (sheet.dated) csv.text("date");
  for (const std::string& name : names) csv.text(name);
  csv.end_row();
  for (auto& [participant, visits] : by_person_and_date) {
    const Values lasting = visits[""];
    if (visits.size() > 1) visits.erase("");
    for (auto& [date, values] : visits) {
      values.insert(lasting.begin(), lasting.end());
      csv.text(participant);
      if (sheet.dated) csv.text(date);
      for (const std::string& name : names) add_value(csv, values[name]);
      csv.end_row();
    }
  }
  sheet.csv = csv.str();
  return sheet;
}

}  // namespace inkling::collect
