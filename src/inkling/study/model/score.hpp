#pragma once

#include <string>
#include <vector>

#include "inkling/study/model/saved_model.hpp"

namespace inkling {

struct ScoredRow {
  RowKey key;
  /// One for each of the model's outputs; empty for someone who got no score.
  std::vector<double> scores;
  /// Calibrated. For numbers, the scores again.
  std::vector<double> probabilities;
  /// One for each name of the model's profile.
  std::vector<double> profile;
  /// The class called.
  std::string predicted;
  /// True when the data are unlike the training data, so that the score should not be trusted.
  bool unusual = false;
  /// Why there is no score, or what is unusual.
  std::string note;
};

/// As `open_study`, with what the user left unsaid taken from the model: its language, and a plain table's id column.
Study open_for_scoring(const SavedModel& model, const std::vector<std::filesystem::path>& inputs, Overrides overrides);

/// Everyone in the study, sorted by participant, with or without a score. Each person's rows are averaged, unless
/// `by` asks for a score for each visit, recording, week or day.
std::vector<ScoredRow> score_study(const SavedModel& model, const Study& study, RowUnit by, Progress& progress);

std::string scores_csv(const SavedModel& model, const std::vector<ScoredRow>& rows, RowUnit by);

}  // namespace inkling
