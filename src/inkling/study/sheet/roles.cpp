#include "inkling/study/sheet/roles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "inkling/io/table.hpp"
#include "inkling/scales/scales.hpp"
#include "inkling/study/spec/vocabulary.hpp"

namespace inkling {
namespace {

bool all_whole(const Sheet& sheet, std::size_t column) {
  return std::ranges::all_of(sheet.rows, [&](const SheetRow& row) {
    const SheetCell& cell = row.cells[column];
    return !cell.given() || cell.number == std::floor(cell.number);
  });
}

/// Whole numbers that never repeat within a file and leave few gaps. They may have been sorted or filtered since.
bool numbers_the_rows(const Sheet& sheet, std::size_t column) {
  if (sheet.rows.size() < 10 || !all_whole(sheet, column)) return false;
  std::map<std::string_view, std::map<std::size_t, double>> by_file;
  for (const SheetRow& row : sheet.rows) {
    if (!row.cells[column].given()) return false;
    by_file[sheet.places[row.place].file][row.place] = row.cells[column].number;
  }
  return std::ranges::all_of(by_file, [](const auto& file) {
    std::vector<double> numbers;
    numbers.reserve(file.second.size());
    for (const auto& [place, number] : file.second) numbers.push_back(number);
    const bool ascending = std::ranges::is_sorted(numbers);
    std::ranges::sort(numbers);
    // By chance, 20 values of a measure that has 40 all differ in 3 tables of 1,000.
    const double most = numbers.size() * (ascending || numbers.size() >= 20 ? 2.0 : 1.0);
    return numbers.size() > 2 && numbers.front() >= 0 && numbers.back() - numbers.front() < most &&
           std::ranges::adjacent_find(numbers) == numbers.end();
  });
}

/// A spreadsheet's counts of days: from 1910 on under a name that speaks of dates, and else whole days of 2000 to 2039.
bool holds_serial_dates(const Sheet& sheet, std::size_t column) {
  const std::string key = "_" + column_key(sheet.columns[column].name) + "_";
  const bool named =
      std::ranges::any_of(std::array{"date_", "_date", "_dob_", "birth", "_born_", "datum", "fecha", "_dt_"},
                          [&](const char* word) { return key.find(word) != std::string::npos; });
  std::size_t dates = 0;
  for (const SheetRow& row : sheet.rows) {
    const SheetCell& cell = row.cells[column];
    if (!cell.given()) continue;
    if (std::isnan(cell.number) || cell.number < (named ? 3654 : 36526) || cell.number >= 51136) return false;
    ++dates;
  }
  return named ? dates > 0 : dates >= 10 && all_whole(sheet, column);
}

/// Nothing where the name suggests no role. `--covariates` replaces the usual covariates, but for the site.
std::optional<Role> role_by_name(const Sheet& sheet, std::size_t column, const StudySpec& study) {
  const std::optional<Usual> usual = usual_meaning(sheet.columns[column].name);
  if (!usual) return std::nullopt;
  const bool freed = study.covariates && study.participants.holds_measures;
  switch (*usual) {
    case Usual::id:
    case Usual::numbering:
      return all_whole(sheet, column) || !sheet.numeric(column) ? std::optional(Role::id) : std::nullopt;
    case Usual::event:
    case Usual::visit:
      return Role::visit;
    case Usual::time:
      return Role::time;
    case Usual::outcome:
      return Role::description;
    case Usual::design:
      return Role::design;
    case Usual::site:
      return freed ? Role::design : Role::covariate;
    default:
      return freed ? std::nullopt : std::optional(Role::covariate);
  }
}

}  // namespace

std::string_view role_name(Role role) {
  constexpr std::array names{"id",     "visit", "time",        "outcome", "covariate",
                             "design", "scale", "description", "measure", "ignored"};
  return names.at(static_cast<std::size_t>(role));
}

bool all_yes_or_no(const Sheet& sheet, std::size_t column) {
  return std::ranges::all_of(sheet.rows, [&](const SheetRow& row) {
    return !row.cells[column].given() || truth_of(row.cells[column].text).has_value();
  });
}

std::vector<ColumnRole> roles_of(const Sheet& sheet, const TableSpec& table, const StudySpec& study) {
  const std::array stated{std::pair(sheet.find_all(texts_of(study.outcome.columns)), Role::outcome),
                          std::pair(sheet.find_all({study.outcome.time.text}), Role::time),
                          std::pair(sheet.find_all(study.covariate_names()), Role::covariate),
                          std::pair(sheet.find_all(texts_of(table.ignore)), Role::ignored),
                          std::pair(sheet.find_all(texts_of(table.keep)), Role::measure)};

  const auto role_of = [&](std::size_t index) -> ColumnRole {
    const SheetColumn& column = sheet.columns[index];
    for (const auto& [columns, role] : stated) {
      if (columns.contains(index)) return {role, "as stated"};
    }
    if (column.names_visits) return {Role::visit, table.visit.present() ? "as stated" : "by its name"};
    if (column.names_dates) return {Role::time, table.date.present() ? "as stated" : "by its name"};
    if (column.clinical || (sheet.holds_measures && is_scale_item(column.name))) return {Role::scale, "by its name"};
    if (const auto role = role_by_name(sheet, index, study)) return {*role, "by its name"};
    if (sheet.holds_measures && numbers_the_rows(sheet, index)) return {Role::id, "by its values"};
    if (sheet.holds_measures && holds_serial_dates(sheet, index)) return {Role::time, "by its values"};
    return {sheet.holds_measures ? Role::measure : Role::description};
  };
  std::vector<ColumnRole> roles;
  roles.reserve(sheet.columns.size());
  for (std::size_t index = 0; index < sheet.columns.size(); ++index) roles.push_back(role_of(index));
  return roles;
}

}  // namespace inkling
