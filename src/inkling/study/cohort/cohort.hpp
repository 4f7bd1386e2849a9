#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inkling/base/progress.hpp"
#include "inkling/dataset/dataset.hpp"
#include "inkling/dataset/modality.hpp"
#include "inkling/study/cohort/selection.hpp"
#include "inkling/study/cohort/study.hpp"
#include "inkling/study/sheet/rule.hpp"

namespace inkling {

enum class RowUnit { participant, visit, recording, week, day };

const std::vector<std::string>& unit_names();
std::string_view unit_name(RowUnit unit);
/// `name` is one of `unit_names()`.
RowUnit unit_named(std::string_view name);

/// What a recipe or a saved model asks of a study.
struct Request {
  /// Feature sets, and "table" for a plain table's columns. Those whose kind of data the study lacks are skipped.
  /// None means the first, general set of each kind that it has.
  std::vector<std::string> sets;
  /// A plain table keeps its own rows, unless unlabelled days or weeks are asked for. Where the outcome varies by
  /// visit, `participant` means `visit`.
  RowUnit unit = RowUnit::participant;
  /// By kind of data, the least amount that a row needs; with less, that kind counts as absent from the row.
  std::map<std::string, double> minimum;
  /// A set that does not apply to the data is then an error, rather than empty cells and a warning.
  bool needs_every_set = false;
  /// Fills `Holdings::conditions`.
  bool with_conditions = false;
  /// Nobody chose `unit`.
  bool unit_by_default = false;
  /// `gather_labelled` settles these for the study; anything else applies them as they are.
  Selections selections;
  /// By kind of data, how much of a row's is measured, for learning curves.
  std::map<std::string, double> most;
};

struct RowKey {
  std::string participant;
  /// The visit, recording, week or day; empty where a row is a person.
  std::string occasion;
  std::optional<Day> day;
};

/// What was read of one kind of data.
struct Holdings {
  std::string kind;
  /// What `amounts` counts, in the singular.
  std::string unit;
  /// For each row: how much stands behind it (0 for none), and its commonest device (empty if unknown).
  std::vector<double> amounts;
  std::vector<std::string> devices;
  /// For each row, as `Modality::conditions`.
  std::vector<std::set<std::string>> conditions;
  /// Over everything that was read.
  std::size_t files = 0;
  std::size_t recordings = 0;
  Quality quality;
  /// Each of `Recording::notes`, over the recordings.
  std::map<std::string, std::vector<double>> notes;

  /// How many recordings a note of yes or no holds for; nothing where the note is a measure.
  std::optional<std::size_t> marked(const std::string& note) const;
};

/// Rows of measures, sorted by participant, then time.
struct FeatureTable {
  RowUnit unit = RowUnit::participant;
  std::vector<RowKey> keys;
  Predictors predictors;
  /// One for each column.
  std::vector<Feature> features;
  std::vector<Holdings> holdings;
};

/// A column of the participant sheet, with a value for each row of the feature table.
struct Variable {
  std::string name;
  /// Empty for a numeric column. Otherwise its labels, sorted, and `values` are indices into them.
  std::vector<std::string> levels;
  /// NaN is missing.
  std::vector<double> values;
};

/// The least time over which a yearly slope means much.
inline constexpr std::chrono::days long_follow_up{180};

/// The people who can be analysed, and an account of everyone else.
struct Cohort {
  FeatureTable table;
  /// No names where the outcome was not asked for.
  Outcome outcome;
  std::string outcome_column;
  /// For each class, the labels or bands that it holds.
  std::vector<std::vector<std::string>> class_labels;
  /// Every column of the sheet but the id, and the totals and items of clinical scales.
  std::vector<Variable> variables;
  /// Which of the variables are clinical: the scales that the study has, each with only the items that it has, and the
  /// subdomains that have values, each with the items that count. A scale's total is a variable where anyone has one.
  ScaleBook scales;
  /// Which of the variables are covariates.
  std::vector<std::string> covariates;
  /// Each person once, for the first reason that applies.
  std::vector<Exclusion> exclusions;

  /// How many of those included have data over `long_follow_up`, at visits that are used or not.
  std::size_t followed_long = 0;
  /// Of the sheet and the data that were read, whatever their paths.
  std::string input_hash;
  /// The request's, as they were settled, and where that departs from what it asked for.
  Selections selections;
  std::vector<std::string> substitutes;
};

/// For `run`: people who pass the study's rule and have an outcome and enough data.
Cohort gather_labelled(const Study& study, const Request& request, Progress& progress);

/// For `features`, `score` and `track`: everyone with enough data. The study's rule and outcome are ignored, but
/// `--include` holds.
Cohort gather_everyone(const Study& study, const Request& request, Progress& progress);

/// "no typing data (2 people); not in the participant sheet (1 person)".
std::string summarise(const std::vector<Exclusion>& exclusions);

/// Notes what reading set aside, for jobs whose output has no table of it.
void note_set_aside(const FeatureTable& table, Progress& progress);

/// What `features` prints and `run` saves: `participant`, a column named after the unit, then the measures.
std::string features_csv(const FeatureTable& table);

}  // namespace inkling
