#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "inkling/collect/store/labels.hpp"
#include "inkling/io/file.hpp"
#include "inkling/io/time.hpp"

namespace inkling::collect {

/// What the coordinator says of a sheet, after seeing its preview.
struct ImportChoices {
  DateOrder order = DateOrder::unknown;
  /// The header of the visits' dates, where its name does not show it.
  std::string date_column;
  /// Headers to leave out.
  std::vector<std::string> skipped;
  /// Whether the sheet holds all the visits of its people, so that its columns are emptied at any other.
  bool whole = false;
};

struct ImportPlan {
  /// Only those that change something.
  std::vector<Label> labels;
  /// How each worksheet and column was understood, and how many values are new, replaced and at unlisted visits.
  Json preview;
};

/// Reads every worksheet that has a column of ids, and changes nothing. Any mistake is a DataError with its line.
ImportPlan plan_import(Sql& sql, const File& file, const ImportChoices& choices);

/// Puts back what the import of this audit entry replaced, except where a value has been changed since. Returns the
/// count of values put back.
std::size_t undo_import(Sql& sql, std::int64_t entry);

}  // namespace inkling::collect
