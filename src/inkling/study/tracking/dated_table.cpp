#include "inkling/study/tracking/dated_table.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

namespace inkling::tracking {

Study with_dated_lines(Study study) {
  Sheet& sheet = study.sheet;
  const auto column = sheet.find("date") ? sheet.find("date") : sheet.find("day");
  if (!column) {
    throw DataError({sheet.places.at(0).file}, "tracking needs each row's date. Put it in a column named 'date'.");
  }
  sheet.columns[*column].names_dates = true;
  std::vector<std::string> texts;
  texts.reserve(sheet.rows.size());
  for (const SheetRow& row : sheet.rows) texts.push_back(row.cells[*column].text);
  const DateOrder order = settle_date_order(texts);
  for (SheetRow& row : sheet.rows) {
    const std::string& text = row.cells[*column].text;
    const auto time = parse_timestamp(text, order);
    if (!time) {
      throw DataError(sheet.places[row.place],
                      fmt::format("'{}' in '{}' {}. Write dates as 2026-03-25.", text, sheet.columns[*column].name,
                                  is_ambiguous_date(text) ? "could be day first or month first" : "is no date"));
    }
    row.day = day_of(time->local);
  }
  std::ranges::stable_sort(sheet.rows, {}, [](const SheetRow& row) { return std::tie(row.participant, row.day); });
  return study;
}

}  // namespace inkling::tracking
