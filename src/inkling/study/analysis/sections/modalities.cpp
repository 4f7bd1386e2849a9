#include <algorithm>

#include <fmt/format.h>

#include "inkling/study/analysis/inputs.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

Dataset only_kind(Dataset data, const std::string& kind) {
  Indices columns;
  for (Index column = 0; column < data.predictors.values.cols(); ++column) {
    if (data.predictors.columns[column].kind == kind) columns.push_back(column);
  }
  data.predictors = data.predictors.take_columns(columns);
  if (kind != "text") data.predictors.tokens.clear();
  if (kind != "typing") data.predictors.sequences.clear();
  return data;
}

Indices rows_with_every_kind(const Trial& trial, const std::vector<std::string>& kinds) {
  Indices rows;
  for (Index row = 0; row < trial.data.rows(); ++row) {
    const auto has_row = [&](const Holdings& holdings) { return holdings.amounts[row] > 0; };
    if (std::ranges::count_if(trial.cohort.table.holdings, has_row) == std::ssize(kinds)) rows.push_back(row);
  }
  return rows;
}

}  // namespace

/// Only for a headline model that takes whatever kinds of data there are.
void add_modalities(Json& results, const Trial& trial) {
  const std::vector<std::string> kinds = kinds_in(trial.cohort);
  if (kinds.size() < 2 || !trial.models.front().needs.empty()) return;
  const Indices rows = rows_with_every_kind(trial, kinds);
  const Dataset complete = trial.data.take_rows(rows);
  if (!has_enough_people(complete, trial.protocol)) {
    add_warning(results, trial, "Too few people have every kind of data for the kinds to be compared.");
    return;
  }
  const Evaluation together = complete.rows() == trial.data.rows()
                                  ? trial.headline
                                  : trial.evaluate_apart(trial.step(), complete, Detail::scores, "All kinds together");
  Json modalities = Json::array({compared_json("together", together, together)});
  for (const std::string& kind : kinds) {
    const std::string name = fmt::format("{} alone", kind);
    modalities.push_back(compared_json(
        name, trial.evaluate_apart(trial.step(), only_kind(complete, kind), Detail::scores, name), together));
  }
  add_q_values(modalities);
  results["modalities"] = std::move(modalities);
}

}  // namespace inkling
