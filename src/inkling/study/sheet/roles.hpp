#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "inkling/study/sheet/sheet.hpp"

namespace inkling {

/// Only a measure is given to a model.
enum class Role { id, visit, time, outcome, covariate, design, scale, description, measure, ignored };

std::string_view role_name(Role role);

struct ColumnRole {
  Role role = Role::description;
  /// "as stated", "by its name" or "by its values"; empty where no other role applies.
  std::string why;

  bool guessed() const { return why.starts_with("by its"); }
};

/// One for each column of the study's sheet or of a table of its measures, which `table` describes. What is stated
/// comes first, and then what resources/columns.toml says of a name.
std::vector<ColumnRole> roles_of(const Sheet& sheet, const TableSpec& table, const StudySpec& study);

/// Whether every value is yes or no, true or false, 1 or 0.
bool all_yes_or_no(const Sheet& sheet, std::size_t column);

}  // namespace inkling
