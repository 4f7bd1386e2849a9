#include <algorithm>

#include <fmt/format.h>

#include "inkling/study/gathering.hpp"
#include "inkling/study/table_measures.hpp"
#include "inkling/study/usual_columns.hpp"

namespace inkling {
namespace {

/// Their numbers are codes, whatever the sheet says.
bool always_labels(const SheetColumn& column) {
  const std::string kind = usual_covariate(column.name);
  return kind == "sex" || kind == "site";
}

bool holds_only_numbers(const Sheet& sheet, std::size_t column, bool is_covariate, Progress& progress) {
  if (!sheet.numeric(column) || always_labels(sheet.columns[column])) return false;
  try {
    sheet.require_numbers(column);
  } catch (const DataError& error) {
    if (is_covariate) throw;
    progress.warn(fmt::format("{} Until then the column counts as text.", error.what()));
    return false;
  }
  return true;
}

Variable variable_of(const Sheet& sheet, std::size_t column, bool is_covariate, const std::vector<MeasuredRow>& rows,
                     Progress& progress) {
  Variable variable{.name = sheet.columns[column].name};
  std::vector<const SheetCell*> cells;
  for (const MeasuredRow& row : rows) {
    const bool holds = row.at.visit && (row.paired || is_covariate || !sheet.columns[column].varies);
    cells.push_back(holds && row.at.visit->cells[column].given() ? &row.at.visit->cells[column] : nullptr);
  }
  if (holds_only_numbers(sheet, column, is_covariate, progress)) {
    for (const SheetCell* cell : cells) variable.values.push_back(cell ? cell->number : missing);
    return variable;
  }
  const auto spellings = sheet.labels(column);
  std::map<std::string, double> levels;
  for (const SheetCell* cell : cells) {
    if (cell) levels[spellings.at(label_key(cell->text))];
  }
  for (auto& [level, index] : levels) {
    index = static_cast<double>(variable.levels.size());
    variable.levels.push_back(level);
  }
  for (const SheetCell* cell : cells) {
    variable.values.push_back(cell ? levels.at(spellings.at(label_key(cell->text))) : missing);
  }
  return variable;
}

}  // namespace

void add_variables(const Study& study, const std::vector<MeasuredRow>& rows, Cohort& cohort, Progress& progress) {
  const Sheet& sheet = study.sheet;
  cohort.scales = study.scales;
  const std::set<std::size_t> outcomes = sheet.find_all(study.outcome()["column"].texts());
  std::set<std::size_t> covariates;
  for (const Settings& name : study.participants()["covariates"].items()) {
    const std::size_t column = sheet.column(name.text(), name.place());
    // The outcome would predict itself in the baseline.
    if (!outcomes.contains(column) && covariates.insert(column).second)
      cohort.covariates.push_back(sheet.columns[column].name);
  }
  const std::set<std::size_t> ignored = sheet.find_all(study.participants()["ignore"].texts());
  const std::set<std::size_t> reserved = sheet.find_all(reserved_columns(study));
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const bool wanted = study.plain ? reserved.contains(column) || sheet.columns[column].clinical
                                    : !ignored.contains(column) || covariates.contains(column);
    if (wanted && sheet.columns[column].fault.empty()) {
      cohort.variables.push_back(variable_of(sheet, column, covariates.contains(column), rows, progress));
    }
  }
}

}  // namespace inkling
