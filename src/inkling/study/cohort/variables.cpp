#include <algorithm>

#include <fmt/format.h>

#include "inkling/study/cohort/census.hpp"
#include "inkling/study/sheet/roles.hpp"
#include "inkling/study/spec/vocabulary.hpp"

namespace inkling {
namespace {

/// Their numbers are codes, whatever the sheet says.
bool always_labels(const SheetColumn& column) {
  const std::optional<Usual> usual = usual_meaning(column.name);
  return usual == Usual::sex || usual == Usual::site;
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

Variable variable_of(const Sheet& sheet, std::size_t column, const ColumnRole& role,
                     const std::vector<MeasuredRow>& rows, Progress& progress) {
  Variable variable{.name = sheet.columns[column].name};
  const SheetColumn& about = sheet.columns[column];
  const bool is_covariate = role.role == Role::covariate && (!role.guessed() || sheet.holds_measures);
  // Someone's sex is what it was before it was recorded, but their scores and outcome are not.
  const bool timeless = !about.varies && !about.clinical && role.role != Role::outcome;
  std::vector<const SheetCell*> cells;
  for (const MeasuredRow& row : rows) {
    const bool holds = row.at.visit && (row.paired || is_covariate || !about.varies);
    const SheetCell* cell = holds ? &row.at.visit->cells[column] : nullptr;
    cells.push_back(cell && (timeless ? cell->given() : cell->known()) ? cell : nullptr);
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
  const std::vector<ColumnRole> roles = roles_of(sheet, study.spec.participants, study.spec);
  const OutcomeSpec& outcome = study.spec.outcome;

  const auto add_covariate = [&](const std::string& name) {
    if (std::ranges::count(cohort.covariates, name) == 0) cohort.covariates.push_back(name);
  };
  for (const Stated& name : study.spec.covariates.value_or(std::vector<Stated>())) {
    const std::size_t column = sheet.column(name);
    if (roles[column].role != Role::outcome) {
      add_covariate(sheet.columns[column].name);
    } else if (outcome.looks_ahead()) {
      // Its earlier value is what any prediction has to beat. At the same visit, it would predict itself.
      Variable earlier = variable_of(sheet, column, roles[column], rows, progress);
      earlier.name += fmt::format(" at {}", outcome.predictors_from.text);
      add_covariate(earlier.name);
      cohort.variables.push_back(std::move(earlier));
    }
  }
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const Role role = roles[column].role;
    // A plain table ignores a column as a measure; it still describes its people.
    if (role == Role::measure || (role == Role::ignored && !sheet.holds_measures) ||
        !sheet.columns[column].fault.empty())
      continue;
    cohort.variables.push_back(variable_of(sheet, column, roles[column], rows, progress));
    if (role == Role::covariate) add_covariate(sheet.columns[column].name);
  }
}

}  // namespace inkling
