#include <algorithm>

#include <fmt/format.h>

#include "inkling/io/foreign_dates.hpp"
#include "inkling/study/sheet/sheet.hpp"
#include "inkling/study/spec/modalities.hpp"
#include "inkling/study/spec/vocabulary.hpp"

namespace inkling {
namespace {

/// Gives the fault where there is one, and then dates no line.
std::string date_lines(Sheet& sheet) {
  const std::string name = usual_column(names_in(sheet.columns), Usual::time);
  if (name.empty())
    return fmt::format("{}: each row needs its date. Put it in a column named 'date'.", sheet.places[0].file);
  const std::size_t column = *sheet.find(name);
  std::vector<std::string> texts;
  texts.reserve(sheet.rows.size());
  for (const SheetRow& row : sheet.rows) texts.push_back(row.cells[column].text);
  const DateOrder order = settle_date_order(texts);
  std::vector<Day> days;
  for (const std::string& text : texts) {
    auto time = parse_timestamp(text, order);
    if (!time) time = timestamp_of_serial(number_or_missing(text));
    if (!time) {
      return fmt::format("{}: '{}' in '{}' {}. Write dates as 2026-03-25.",
                         describe(sheet.places[sheet.rows[days.size()].place]), text, name,
                         is_ambiguous_date(text) ? "could be day first or month first" : "is no date");
    }
    days.push_back(day_of(time->local));
  }
  for (std::size_t row = 0; row < days.size(); ++row) sheet.rows[row].day = days[row];
  sheet.has_dates = sheet.columns[column].names_dates = true;
  std::ranges::stable_sort(sheet.rows, {}, [](const SheetRow& row) { return std::tie(row.participant, row.day); });
  return {};
}

}  // namespace

void name_lines_as_visits(Sheet& sheet) {
  sheet.date_fault = date_lines(sheet);
  const bool one_file = sheet.places.front().file == sheet.places.back().file;
  // Several files have a line 2, so theirs are counted on.
  for (SheetRow& row : sheet.rows)
    row.visit = fmt::format("line {}", one_file ? sheet.places[row.place].line : row.place + 2);
}

}  // namespace inkling
