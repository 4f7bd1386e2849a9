#include "inkling/study/model/score.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "inkling/base/missing.hpp"
#include "inkling/base/text.hpp"
#include "inkling/io/csv_writer.hpp"
#include "inkling/learn/motor/fitted.hpp"
#include "inkling/study/analysis/inputs.hpp"
#include "inkling/study/analysis/recipe.hpp"

namespace inkling {
namespace {

/// The share of the row's measures that are known, among the kinds of data that it has any of. Tokens and sequences
/// count as measures too.
double known_share(const SavedModel& model, const Predictors& predictors, Index row) {
  if ((!predictors.tokens.empty() && predictors.tokens[row]) ||
      (!predictors.sequences.empty() && predictors.sequences[row])) {
    return 1;
  }
  std::map<std::string, std::pair<double, double>> known_of_all;
  for (Index column = 0; column < predictors.values.cols(); ++column) {
    if (is_missing(model.familiarity.means[column]) || model.columns[column].kind == "covariates") continue;
    auto& [known, all] = known_of_all[model.columns[column].kind];
    known += is_missing(predictors.values(row, column)) ? 0 : 1;
    ++all;
  }
  double best = 0;
  for (const auto& [kind, counts] : known_of_all) best = std::max(best, counts.first / counts.second);
  return best;
}

/// A column for each of the model's outputs, then for each name of its profile.
Matrix estimates_of(const SavedModel& model, const Predictors& predictors) {
  const Matrix scores = model.trained.fitted->apply(predictors).values;
  const Matrix profile =
      model.profile.fitted ? model.profile.fitted->apply(predictors).values : Matrix(scores.rows(), 0);
  if (scores.cols() != std::ssize(model.outcome.names) || profile.cols() != std::ssize(model.profile.names)) {
    throw DataError("The model is damaged. Rerun the study.");
  }
  Matrix both(scores.rows(), scores.cols() + profile.cols());
  both.leftCols(scores.cols()) = scores;
  both.rightCols(profile.cols()) = profile;
  return both;
}

ScoredRow score_rows(const SavedModel& model, const Predictors& predictors, const Matrix& estimates, Indices rows) {
  const Index outputs = std::ssize(model.outcome.names);
  // With most measures filled in by training means, a score would describe the training set and not the person.
  constexpr double least_known_share = 1.0 / 3;
  std::erase_if(rows, [&](Index row) {
    return known_share(model, predictors, row) < least_known_share || estimates.row(row).head(outputs).hasNaN();
  });
  if (rows.empty()) return {.note = "no score: too few of the model's measures could be computed"};

  const Matrix all = Units{.rows = {rows}}.average(estimates);
  const Matrix own = all.leftCols(outputs);
  const Matrix probabilities = model.trained.calibration.probabilities(own);
  ScoredRow scored{.scores = {own.data(), own.data() + own.size()},
                   .probabilities = {probabilities.data(), probabilities.data() + probabilities.size()},
                   .profile = {all.data() + outputs, all.data() + all.size()}};
  if (model.outcome.has_classes()) {
    scored.predicted = model.outcome.names[static_cast<std::size_t>(model.trained.calibration.calls(own)[0])];
  }
  Indices odd_columns;
  for (const Index row : rows) {
    if (const auto column = model.familiarity.unusual_column(predictors.values, row)) odd_columns.push_back(*column);
  }
  scored.unusual = 2 * odd_columns.size() >= rows.size();
  if (scored.unusual)
    scored.note = fmt::format("unlike the training data, most of all in {}", model.columns[odd_columns[0]].name);
  return scored;
}

void warn_of_limits(const SavedModel& model, Progress& progress) {
  if (model.simulated)
    progress.warn("This model was trained on simulated data. Its scores say nothing about real people.");
  if (std::ranges::count(model.shown, true) == 0) {
    progress.warn(fmt::format("This model's scores should not be used. {}", model.summary));
  }
}

void warn_of_known_people(const SavedModel& model, const Predictors& predictors, Progress& progress) {
  const std::size_t known = motor::people_known_to(*model.trained.fitted, predictors).size();
  if (known == 0) return;
  progress.warn(
      fmt::format("The model's motor network was trained on {} here. It does not read their typing, since its "
                  "estimates would be too good.",
                  count_of(known, "person", "people")));
}

std::vector<std::string> score_header(const Outcome& outcome) {
  if (outcome.binary()) return {"score", "probability", "predicted"};
  std::vector<std::string> header;
  if (outcome.has_classes()) header = {"score", "predicted"};
  for (const std::string& name : outcome.names) {
    if (outcome.has_classes()) {
      header.push_back("probability_" + name);
    } else if (outcome.names.size() == 1) {
      header = {"score", "low", "high"};
    } else {
      header.insert(header.end(), {name, name + "_low", name + "_high"});
    }
  }
  return header;
}

void write_estimates(CsvWriter& csv, const std::vector<double>& estimates, const std::vector<double>& margins) {
  for (std::size_t i = 0; i < estimates.size(); ++i) {
    csv.number(estimates[i]).number(estimates[i] - margins[i]).number(estimates[i] + margins[i]);
  }
}

void write_scores(CsvWriter& csv, const SavedModel& model, const ScoredRow& row) {
  if (model.outcome.binary()) {
    csv.number(row.scores[1]).number(row.probabilities[1]).text(row.predicted);
  } else if (model.outcome.has_classes()) {
    csv.number(std::ranges::max(row.scores)).text(row.predicted);
    for (const double probability : row.probabilities) csv.number(probability);
  } else {
    write_estimates(csv, row.scores, model.trained.calibration.margins);
  }
  write_estimates(csv, row.profile, model.profile.margins);
}

/// The numbers that the model could not predict in its own evaluation.
std::vector<std::string> unproven_names(const SavedModel& model) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < model.shown.size() && !model.outcome.has_classes(); ++i) {
    if (!model.shown[i]) names.push_back(model.outcome.names[i]);
  }
  for (std::size_t i = 0; i < model.profile.shown.size(); ++i) {
    if (!model.profile.shown[i]) names.push_back(model.profile.names[i]);
  }
  return names;
}

}  // namespace

Study open_for_scoring(const SavedModel& model, const std::vector<std::filesystem::path>& inputs, Overrides overrides) {
  const bool one_table = inputs.size() == 1 && !is_directory(inputs.front()) && inputs.front().extension() != ".toml";
  if (one_table && overrides.id.empty()) overrides.id = model.id_column;
  // The model picks its columns by name, so none need be held back.
  if (!overrides.id.empty() && model.sheet_predictors.empty()) overrides.covariates = {"none"};
  Study study = open_study(inputs, overrides);
  if (model.language.empty() || study.settings["language"].present()) return study;
  overrides.language = model.language;
  return open_study(inputs, overrides);
}

std::vector<ScoredRow> score_study(const SavedModel& model, const Study& study, RowUnit by, Progress& progress) {
  const std::string language = study.settings["language"].text_or(model.language);
  if (!model.language.empty() && fold(language) != fold(model.language) &&
      std::ranges::count(kinds_in(study), "text") > 0) {
    throw DataError(fmt::format("The model was trained on the language '{}', and cannot score texts in '{}'.",
                                model.language, language));
  }
  require_own_files(model.own_files, study, model.request);
  warn_of_limits(model, progress);
  Request request = model.request;
  if (by != RowUnit::participant) request.unit = by;
  const Cohort cohort = gather_everyone(study, request, progress);

  std::vector<ScoredRow> scored;
  if (!cohort.table.keys.empty()) {
    const Predictors predictors = align_columns(predictors_of(cohort, model.sheet_predictors), model.columns);
    warn_of_known_people(model, predictors, progress);
    const Matrix estimates = estimates_of(model, predictors);
    std::vector<Indices> groups;
    if (by == RowUnit::participant) groups = rows_by_participant(predictors.participants);
    for (Index row = 0; row < predictors.rows() && by != RowUnit::participant; ++row) groups.push_back({row});
    for (const Indices& rows : groups) {
      scored.push_back(score_rows(model, predictors, estimates, rows));
      scored.back().key = cohort.table.keys[rows.front()];
    }
  }
  for (const Exclusion& exclusion : cohort.exclusions) {
    scored.push_back({.key = {exclusion.participant},
                      .note = fmt::format("no score: {}{}", exclusion.reason,
                                          exclusion.detail.empty() ? "" : fmt::format(" ({})", exclusion.detail))});
  }
  std::ranges::stable_sort(scored, {}, [](const ScoredRow& row) { return row.key.participant; });
  return scored;
}

std::string scores_csv(const SavedModel& model, const std::vector<ScoredRow>& rows, RowUnit by) {
  std::vector<std::string> header = score_header(model.outcome);
  for (const std::string& name : model.profile.names)
    header.insert(header.end(), {name, name + "_low", name + "_high"});
  const bool profile = model.profile.fitted || (!model.outcome.has_classes() && model.outcome.names.size() > 1);

  CsvWriter csv;
  csv.text("participant");
  if (by != RowUnit::participant) csv.text(unit_name(by));
  for (const std::string& name : header) csv.text(name);
  if (profile) csv.text("not_predictable");
  csv.text("unusual").text("note").end_row();
  for (const ScoredRow& row : rows) {
    csv.text(row.key.participant);
    if (by != RowUnit::participant) csv.text(row.key.occasion);
    if (row.scores.empty()) {
      for (std::size_t i = 0; i < header.size() + (profile ? 2 : 1); ++i) csv.text("");
    } else {
      write_scores(csv, model, row);
      if (profile) csv.text(list_of(unproven_names(model)));
      csv.text(row.unusual ? "yes" : "no");
    }
    csv.text(row.note).end_row();
  }
  return csv.str();
}

}  // namespace inkling
