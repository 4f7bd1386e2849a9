#include "inkling/study/table_measures.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inkling/base/text.hpp"
#include "inkling/stats/summary.hpp"
#include "inkling/study/usual_columns.hpp"

namespace inkling {
namespace {

bool all_yes_or_no(const Sheet& table, std::size_t column) {
  return std::ranges::all_of(table.rows, [&](const SheetRow& row) {
    return !row.cells[column].given() || truth_of(row.cells[column].text).has_value();
  });
}

bool is_numbering(const Sheet& table, std::size_t column) {
  return names_a_numbering(table.columns[column].name) && std::ranges::all_of(table.rows, [&](const SheetRow& row) {
           const SheetCell& cell = row.cells[column];
           return !cell.given() || cell.number == std::floor(cell.number);
         });
}

std::vector<std::size_t> measure_columns(const Study& study, const Sheet& table, std::vector<std::string> left_out,
                                         Progress& progress) {
  std::ranges::copy(reserved_columns(study), std::back_inserter(left_out));
  const std::set<std::size_t> reserved = table.find_all(left_out);

  std::vector<std::size_t> columns;
  std::vector<std::string> textual;
  std::vector<std::string> scales;
  const ScaleBook known = load_scales();
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (reserved.contains(i) || table.columns[i].names_visits || table.columns[i].names_dates) continue;
    if (table.columns[i].clinical || (!study.plain && known.find(table.columns[i].name))) {
      if (known.find(table.columns[i].name)) scales.push_back(table.columns[i].name);
      continue;
    }
    if (!table.columns[i].fault.empty()) throw DataError(table.columns[i].fault);
    if (is_numbering(table, i)) {
      // Tables are often sorted by group, so that the numbers would give the outcome away.
      progress.warn(fmt::format("'{}' numbers the rows or the people, so it is no measure. If it is one, rename it.",
                                table.columns[i].name));
    } else if (all_yes_or_no(table, i)) {
      columns.push_back(i);
    } else if (table.numeric(i)) {
      table.require_numbers(i);
      columns.push_back(i);
    } else {
      textual.push_back(table.columns[i].name);
    }
  }
  if (!scales.empty()) {
    progress.warn(
        fmt::format("Clinical scales help to make a diagnosis, so they are no measures: {}. To predict from "
                    "one, give its column another name.",
                    list_of(scales)));
  }
  if (textual.empty()) return columns;
  const std::string cause = fmt::format("{} {} labels or text, which are no measures", list_of(textual),
                                        textual.size() == 1 ? "holds" : "hold");
  if (!study.outcome().present()) {
    progress.warn(cause + ": passed over.");
    return columns;
  }
  throw DataError({table.places[0].file},
                  study.plain ? fmt::format("{}. Add --ignore '{}', or name them in --covariates, or give each label a "
                                            "column of 1 and 0.",
                                            cause, fmt::join(textual, ","))
                              : cause + ". List them under `ignore` in the table's [[data]] entry.");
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

std::vector<std::string> reserved_columns(const Study& study) {
  std::vector<std::string> names = study.outcome()["column"].texts();
  for (const char* key : {"covariates", "not_measures"}) {
    std::ranges::copy(study.participants()[key].texts(), std::back_inserter(names));
  }
  return names;
}

TableMeasures table_measures(const Study& study, Progress& progress) {
  std::vector<std::pair<const Sheet*, std::vector<std::size_t>>> tables;
  if (study.plain) tables.emplace_back(&study.sheet, measure_columns(study, study.sheet, {}, progress));
  for (const MeasureSheet& table : study.tables) {
    tables.emplace_back(&table.lines, measure_columns(study, table.lines, table.ignore, progress));
  }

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
