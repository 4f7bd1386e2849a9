#pragma once

#include <optional>
#include <string>
#include <vector>

#include "inkling/collect/store/protocol.hpp"

namespace inkling::collect {

/// Where one person stands with one task.
struct Standing {
  const PlannedTask* planned;
  int sittings;
  /// Empty once the task has been done as often as planned.
  std::optional<Day> due;
};

/// A task is first due at enrolment, and then its number of days after the day on which it was last done.
std::vector<Standing> standings_of(Sql& sql, const Protocol& protocol, const std::string& participant);

/// Everyone's state, how much they have sent, and the tasks with which they are behind.
Json roster(Sql& sql, const Protocol& protocol, Day today);

}  // namespace inkling::collect
