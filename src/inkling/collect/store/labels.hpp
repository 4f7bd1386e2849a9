#pragma once

#include <cstddef>
#include <string>

#include "inkling/collect/store/sql.hpp"
#include "inkling/io/file.hpp"
#include "inkling/io/time.hpp"

namespace inkling::collect {

/// One cell of the participant sheet: a diagnosis, an age or a scale's score.
struct Label {
  std::string participant;
  /// The visit. Empty where the value holds for the person.
  std::string date;
  std::string name;
  /// Empty to remove it.
  std::string value;
};

/// A score outside its scale's range is a DataError.
void set_label(Sql& sql, const Label& label);

/// Takes every filled cell of a sheet with a `participant` column, and perhaps a `date`, and returns their
/// count. Any mistake is a DataError with its line.
std::size_t import_sheet(Sql& sql, const File& file, DateOrder order);

struct LabelSheet {
  std::string csv;
  bool dated = false;
};

/// A row for each person, or for each of their visits. Those who want erasure are left out.
LabelSheet label_sheet(Sql& sql);

/// As 2026-03-25, or empty. Any other text is a DataError.
std::string checked_date(std::string_view text);

}  // namespace inkling::collect
