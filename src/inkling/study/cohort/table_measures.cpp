#include "inkling/study/cohort/table_measures.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inkling/base/text.hpp"
#include "inkling/stats/summary.hpp"
#include "inkling/study/sheet/roles.hpp"

namespace inkling {
namespace {

/// Only their names or values say that these are no measures, so the user is told.
void tell_of_guesses(const Sheet& table, const std::vector<ColumnRole>& roles, Progress& progress) {
  for (const auto& [role, reason] : {std::pair{Role::id, "Row numbers and second ids are no measures"},
                                     {Role::time, "A spreadsheet's day numbers are dates, and no measures"},
                                     {Role::scale, "Clinical scales help to make a diagnosis, so they are no measures"},
                                     {Role::design, "Where, when and on what a person was measured are no measures"},
                                     {Role::description, "A second diagnosis or group is no measure"}}) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < roles.size(); ++i) {
      const bool plain_date = role == Role::time && roles[i].why != "by its values";
      if (roles[i].role == role && roles[i].guessed() && !plain_date && !table.columns[i].derived)
        names.push_back(table.columns[i].name);
    }
    if (names.empty()) continue;
    progress.warn(fmt::format("{}: {}. To predict from one, name it in --keep, or under `keep` in the study file.",
                              reason, list_of(names)));
  }
}

std::vector<std::size_t> measure_columns(const MeasureTable& source, const StudySpec& study, Progress& progress) {
  const Sheet& table = *source.lines;
  const std::vector<ColumnRole> roles = roles_of(table, *source.spec, study);
  const bool labelled = !study.outcome.columns.empty();
  // A saved model picks its own columns.
  const bool for_model =
      std::ranges::any_of(source.spec->keep, [](const Stated& name) { return name.place.file.empty(); });
  if (!for_model) tell_of_guesses(table, roles, progress);
  std::vector<std::size_t> columns;
  std::vector<std::string> textual;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (roles[i].role != Role::measure) continue;
    if (!table.columns[i].fault.empty()) throw DataError(table.columns[i].fault);
    if (all_yes_or_no(table, i)) {
      columns.push_back(i);
    } else if (table.numeric(i)) {
      table.require_numbers(i);
      columns.push_back(i);
    } else {
      textual.push_back(table.columns[i].name);
    }
  }
  if (textual.empty()) return columns;
  const std::string cause = fmt::format("{} {} labels or text, which are no measures", list_of(textual),
                                        textual.size() == 1 ? "holds" : "hold");
  if (!labelled) {
    progress.warn(cause + ": passed over.");
    return columns;
  }
  throw DataError({table.places[0].file},
                  source.spec->files.empty()
                      ? fmt::format("{}. Add --ignore '{}', or name them in --covariates, or give each label a "
                                    "column of 1 and 0.",
                                    cause, fmt::join(textual, ","))
                      : cause +
                            ". In the table's [[data]] entry, name a column of visits or dates as its `visit` or "
                            "`date`, and list any other under `ignore`.");
}

Measures mean_of_lines(std::span<const Recording> lines) {
  Measures measures;
  std::vector<double> column(lines.size());
  for (std::size_t i = 0; i < lines[0].as<std::vector<double>>().size(); ++i) {
    std::ranges::transform(lines, column.begin(),
                           [&](const Recording& line) { return line.as<std::vector<double>>()[i]; });
    measures.values.push_back(mean(column));
  }
  return measures;
}

}  // namespace

TableMeasures table_measures(const Study& study, Progress& progress) {
  std::vector<std::pair<const Sheet*, std::vector<std::size_t>>> tables;
  for (const MeasureTable& table : measure_tables(study))
    tables.emplace_back(table.lines, measure_columns(table, study.spec, progress));

  TableMeasures measures{.measurer = {.measure = mean_of_lines}};
  std::map<std::string, std::size_t> position;
  for (const auto& [table, columns] : tables) {
    if (columns.empty()) throw DataError({table->places[0].file}, "no column of numbers is left to be a measure.");
    for (const std::size_t column : columns) {
      const std::string& name = table->columns[column].name;
      if (!position.try_emplace(name, position.size()).second) continue;
      measures.measurer.features.push_back({.name = name, .definition = "A column of the study's own table."});
    }
  }
  for (const auto& [table, columns] : tables) {
    for (const SheetRow& row : table->rows) {
      std::vector<double> values(position.size(), missing);
      for (const std::size_t column : columns) {
        const SheetCell& cell = row.cells[column];
        const bool is_word = cell.given() && is_missing(cell.number);
        values[position.at(table->columns[column].name)] =
            is_word ? static_cast<double>(*truth_of(cell.text)) : cell.number;
      }
      const Origin origin{.participant = row.participant,
                          .visit = row.visit,
                          .session = fmt::format("line {}", table->places[row.place].line),
                          .start = row.day};
      const bool any = !std::ranges::all_of(values, is_missing);
      measures.lines[row.participant].push_back(
          {.origin = origin, .amount = any ? 1.0 : 0.0, .content = std::move(values)});
    }
  }
  return measures;
}

}  // namespace inkling
