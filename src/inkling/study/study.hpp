#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "inkling/base/json.hpp"
#include "inkling/dataset/modality.hpp"
#include "inkling/scales/scales.hpp"
#include "inkling/study/sheet.hpp"

namespace inkling {

/// The command line's settings. They override the study file's, except that `include` narrows its rule.
struct Overrides {
  std::string include;
  std::string language;
  std::string timezone;
  std::string encoding;
  std::vector<std::string> speakers;
  std::string dictionary;
  /// With `id`, the input is a plain table. Several outcomes are several numeric targets.
  std::string id;
  std::vector<std::string> outcomes;
  std::string positive;
  std::vector<std::string> ignore;
  std::vector<std::string> covariates;
  /// The outcome's numbers are codes for classes.
  bool classes = false;
  /// A table in memory, such as a DataFrame. Its path is then the only input.
  std::optional<File> table;
};

struct DataFile {
  File file;
  /// What its path and its entry say of it.
  Origin origin;
  /// Null until it is recognised.
  const Format* format = nullptr;
  /// It came with a folder or zip, and may be unrelated.
  bool swept = false;
  /// For a bare file: whose it is, should it name nobody.
  std::string namesake;
};

/// A `[[data]]` entry, or the bare files of one kind.
struct DataEntry {
  const Modality* modality = nullptr;
  Source source;
  std::vector<DataFile> files;
  /// Where the files were read when the study was opened, what came of them.
  std::optional<std::vector<Recording>> recordings;
};

/// A user's own table of measures.
struct MeasureSheet {
  Sheet lines;
  std::vector<std::string> ignore;
};

struct Study {
  /// From the study file; empty where there is none, since a report holds no file names.
  std::string name;
  /// `simulated = true` in the study file.
  bool simulated = false;
  /// Whom to cite for the data: `credit` in the study file.
  std::string credit;

  /// The study file, with the command line's settings folded in.
  Settings settings;
  /// The caller named the outcome, so no recipe's replaces it.
  bool outcome_is_chosen = false;
  /// `--include`.
  Settings narrowing;
  /// No rows where there is no sheet.
  Sheet sheet;
  /// The sheet is a plain table: its lines are the rows, and its other columns the measures.
  bool plain = false;
  std::vector<DataEntry> entries;
  std::vector<MeasureSheet> tables;
  /// As `Cohort::scales`.
  ScaleBook scales;
  /// Files in no known format that came with a bare folder or zip.
  std::vector<std::string> unrelated;

  Settings participants() const { return settings["participants"]; }
  Settings outcome() const { return settings["outcome"]; }
  bool ignores_leading_zeros() const { return participants()["ignore_leading_zeros"].flag_or(false); }
};

/// Each input is a study file, a folder that holds one, a known public set, or bare files, folders and zips of data.
Study open_study(const std::vector<std::filesystem::path>& inputs, const Overrides& overrides);

/// The kinds of data that the study holds, in the order of `modalities()`, then "table".
std::vector<std::string> kinds_in(const Study& study);

/// The settings in force, for results.json: without paths, ids or speakers' names.
Json shareable_settings(const Study& study);

}  // namespace inkling
