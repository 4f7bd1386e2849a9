#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "inkling/base/error.hpp"
#include "inkling/collect/store/sql.hpp"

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

/// One person's values, by date and then by name.
using Visits = std::map<std::string, std::map<std::string, std::string>>;
Visits visits_of(Sql& sql, const std::string& participant);

/// One spelling for each column, so that "Group" typed today and "group" imported tomorrow are one.
std::string label_name(std::string_view written, const Place& place);

/// Whether a column of this name holds names, birth dates, addresses or links. None of those is kept.
bool identifies_people(std::string_view written);

/// The export has decimal points, whatever was typed.
std::string with_decimal_point(std::string_view text, std::optional<double> number);

/// Checks a person's values, as they would be after the change to `label`. A score that its scale cannot have is a
/// DataError, and so is a value that the export would leave out.
void check_label(const Visits& visits, const Label& label, const Place& place);
void check_scores(const Visits& visits, const std::string& date, const Place& place);

/// Keeps labels that have been checked, each cell at most once, with what they replace, under an entry of the audit
/// log.
void write_labels(Sql& sql, std::int64_t entry, const std::string& packed);
std::string pack_labels(const std::vector<Label>& labels);

/// A corrected item of a scale takes its total with it. `was_date` moves a value from another visit.
void set_label(Sql& sql, const Label& label, const std::optional<std::string>& was_date = {});

/// Corrects the date of a visit, with all its values.
void move_visit(Sql& sql, const std::string& participant, const std::string& from, const std::string& to);

/// Deletes a column's values and their history, for everyone.
void remove_column(Sql& sql, const std::string& name);

/// Each change to a person's values, the newest first: who, when, and what it replaced.
Json label_history(Sql& sql, const std::string& participant);

/// As 2026-03-25, or empty. Any other text is a DataError.
std::string checked_date(std::string_view text);

}  // namespace inkling::collect
