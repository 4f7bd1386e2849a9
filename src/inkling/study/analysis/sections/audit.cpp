#include "inkling/evaluation/audit.hpp"

#include <algorithm>
#include <set>

#include "inkling/evaluation/headline.hpp"
#include "inkling/study/analysis/inputs.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

/// Thousands of rows settle the figure in one repeat.
constexpr Index rows_that_need_no_repeats = 500;

bool has_repeated_people(const Dataset& data) {
  return std::ssize(rows_by_participant(data.predictors.participants)) < data.rows();
}

/// Where the recipe's row is a person, the wrong analysis takes each of their recordings as a row.
Dataset rows_to_split(const Trial& trial) {
  if (has_repeated_people(trial.data) || trial.cohort.table.unit == RowUnit::recording) return trial.data;
  Progress silent;
  const Cohort by_recording =
      gather_labelled(trial.study, {.sets = trial.recipe.request.sets, .unit = RowUnit::recording}, silent);
  std::set<std::string> included;
  for (const RowKey& key : trial.cohort.table.keys) included.insert(key.participant);
  Indices rows;
  for (Index row = 0; row < std::ssize(by_recording.table.keys); ++row) {
    if (included.contains(by_recording.table.keys[row].participant)) rows.push_back(row);
  }
  return dataset_of(by_recording, trial.recipe.sheet_predictors).take_rows(rows);
}

double split_by_row(const Trial& trial) {
  Dataset data = rows_to_split(trial);
  if (!has_repeated_people(data)) return missing;
  for (Index row = 0; row < data.rows(); ++row) data.predictors.participants[row] = static_cast<Participant>(row);
  Protocol protocol = trial.protocol;
  protocol.twins.clear();
  protocol.repeats = std::min(protocol.repeats, 10);
  if (data.rows() > rows_that_need_no_repeats) protocol.repeats = 1;
  if (protocol.kind == Protocol::Kind::leave_one_out) protocol = {.folds = 10, .repeats = protocol.repeats};
  const Plan plan = make_plan(data, protocol, trial.random.fork("folds"));
  trial.progress.begin("Audit: splitting by row", count_splits(plan));
  return headline_of(
             cross_validate(trial.step(), data, plan, protocol, Detail::scores, trial.fit_stream(), trial.progress))
      .value;
}

double fitted_before_split(const Trial& trial) {
  const StepPtr leaky = make_leaky_step(trial.models.front().settings["steps"], trial.recipe.settings["pipelines"],
                                        trial.data, trial.random.fork("audit"));
  return headline_of(trial.evaluate(*leaky, trial.data, Detail::scores, "Audit: fitting before the split")).value;
}

}  // namespace

void add_audit(Json& results, const Trial& trial) {
  if (!trial.options.audit) return;
  results["audit"] = {{"split_by_row", split_by_row(trial)}, {"fitted_before_split", fitted_before_split(trial)}};
}

}  // namespace inkling
