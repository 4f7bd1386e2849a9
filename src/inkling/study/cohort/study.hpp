#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "inkling/base/json.hpp"
#include "inkling/scales/scales.hpp"
#include "inkling/study/sheet/sheet.hpp"

namespace inkling {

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

/// An entry with the files that were found for it.
struct DataEntry : EntrySpec {
  std::vector<DataFile> found;
  /// Where the files were read when the study was opened, what came of them.
  std::optional<std::vector<Recording>> recordings;
};

/// A study whose tables are read and whose other files are found.
struct Study {
  StudySpec spec;
  /// No rows where there is no sheet.
  Sheet sheet;
  std::vector<DataEntry> entries;
  /// The lines of each of `spec.tables`.
  std::vector<Sheet> tables;
  /// As `Cohort::scales`.
  ScaleBook scales;
  /// Files in no known format that came with a bare folder or zip.
  std::vector<std::string> unrelated;
};

/// Each input is a study file, a folder that holds one, a known public set, or bare files, folders and zips of data.
Study open_study(const std::vector<std::filesystem::path>& inputs, const Overrides& overrides);

struct MeasureTable {
  const Sheet* lines;
  const TableSpec* spec;
};

/// The tables of the user's own measures, with the sheet if it is one.
std::vector<MeasureTable> measure_tables(const Study& study);

/// The kinds of data that the study holds, in the order of `kinds_of_data()`.
std::vector<std::string> kinds_in(const Study& study);

}  // namespace inkling
