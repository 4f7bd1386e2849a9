#pragma once

#include <string>
#include <vector>

#include "inkling/base/progress.hpp"
#include "inkling/study/cohort/study.hpp"

namespace inkling::tracking {

struct Event {
  /// Empty for everyone.
  std::string participant;
  Day day;
  std::string text;
  /// New baselines start on this day.
  bool restarts = false;
  /// The one kind of data that restarts; empty for all.
  std::string kind;
};

/// In time order. A bad row is a DataError.
std::vector<Event> read_events(const File& file, const Study& study, Progress& progress);

/// An id that is not among `known` is no error, since one file may serve a whole study while part of it is tracked.
void warn_of_strangers(const std::vector<Event>& events, const std::vector<std::string>& known, Progress& progress);

}  // namespace inkling::tracking
