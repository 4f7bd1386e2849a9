#include "inkling/study/sheet/roles.hpp"

#include <algorithm>
#include <array>
#include <cmath>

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
  static const ScaleBook scales = load_scales();
  const auto role_of = [&](std::size_t index) -> ColumnRole {
    const SheetColumn& column = sheet.columns[index];
    for (const auto& [columns, role] : stated) {
      if (columns.contains(index)) return {role, "as stated"};
    }
    if (column.names_visits) return {Role::visit, table.visit.present() ? "as stated" : "by its name"};
    if (column.names_dates) return {Role::time, table.date.present() ? "as stated" : "by its name"};
    if (column.clinical || (sheet.holds_measures && scales.find(column.name))) return {Role::scale, "by its name"};
    if (const auto role = role_by_name(sheet, index, study)) return {*role, "by its name"};
    return {sheet.holds_measures ? Role::measure : Role::description};
  };
  std::vector<ColumnRole> roles;
  roles.reserve(sheet.columns.size());
  for (std::size_t index = 0; index < sheet.columns.size(); ++index) roles.push_back(role_of(index));
  return roles;
}

}  // namespace inkling
