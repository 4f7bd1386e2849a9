#include "inkling/study/analysis/predictions.hpp"

#include <algorithm>

#include "inkling/base/missing.hpp"
#include "inkling/io/csv_writer.hpp"

namespace inkling {
namespace {

/// The class that each unit was called most often; empty if it was never tested.
std::vector<std::string> commonest_calls(const Evaluation& evaluation) {
  const Outcome& outcome = evaluation.units.outcome;
  std::vector<std::vector<int>> votes(evaluation.units.size(), std::vector<int>(outcome.names.size()));
  for (const auto& folds : evaluation.repeats) {
    for (const Fold& fold : folds) {
      for (Index i = 0; i < std::ssize(fold.units); ++i) {
        if (!is_missing(fold.calls[i])) ++votes[fold.units[i]][static_cast<std::size_t>(fold.calls[i])];
      }
    }
  }
  std::vector<std::string> calls;
  calls.reserve(votes.size());
  for (const std::vector<int>& own : votes) {
    const auto most = std::ranges::max_element(own);
    calls.push_back(*most > 0 ? outcome.names[most - own.begin()] : "");
  }
  return calls;
}

std::vector<std::string> prediction_header(const Outcome& outcome) {
  if (outcome.binary()) return {"outcome", "score", "probability", "predicted"};
  if (!outcome.has_classes() && outcome.names.size() == 1) return {"outcome", "score"};
  std::vector<std::string> header;
  if (outcome.has_classes()) header = {"outcome", "predicted"};
  for (const std::string& name : outcome.names) {
    if (!outcome.has_classes()) header.push_back("outcome_" + name);
    header.push_back((outcome.has_classes() ? "probability_" : "score_") + name);
  }
  return header;
}

}  // namespace

std::string predictions_csv(const Trial& trial) {
  const Units& units = trial.headline.units;
  const Outcome& outcome = units.outcome;
  const Matrix scores = pooled(trial.headline, &Fold::scores);
  const Matrix probabilities = pooled(trial.headline, &Fold::probabilities);
  const std::vector<std::string> calls = commonest_calls(trial.headline);
  const bool by_occasion = std::ssize(rows_by_participant(units.participants)) < units.size();

  CsvWriter csv;
  csv.text("participant");
  if (by_occasion) csv.text(unit_name(trial.cohort.table.unit));
  for (const std::string& name : prediction_header(outcome)) csv.text(name);
  csv.end_row();
  for (Index unit = 0; unit < units.size(); ++unit) {
    const RowKey& key = trial.cohort.table.keys[units.rows[unit].front()];
    csv.text(key.participant);
    if (by_occasion) csv.text(key.occasion);
    if (outcome.has_classes()) csv.text(outcome.names[outcome.class_of(unit)]);
    if (outcome.binary()) csv.number(scores(unit, 1)).number(probabilities(unit, 1));
    if (outcome.has_classes()) csv.text(calls[unit]);
    for (Index output = 0; output < scores.cols() && !outcome.binary(); ++output) {
      if (!outcome.has_classes()) csv.number(outcome.values(unit, output));
      csv.number(probabilities(unit, output));
    }
    csv.end_row();
  }
  return csv.str();
}

}  // namespace inkling
