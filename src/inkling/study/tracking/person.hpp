#pragma once

#include "inkling/stats/intervals.hpp"
#include "inkling/study/tracking/changes.hpp"
#include "inkling/study/tracking/diaries.hpp"
#include "inkling/study/tracking/events.hpp"

namespace inkling::tracking {

struct Person {
  std::string id;
  std::vector<Event> events;
  /// By measure, then by first day.
  std::vector<Course> courses;
  /// One for each course.
  std::vector<Estimate> trends;
};

/// Parts the diary by device and at restarts, and finds each part's changes and trend. `events` are everyone's.
Person follow_person(const std::string& id, const Diary& diary, const std::vector<Measure>& measures,
                     const std::vector<Event>& events, const TrackOptions& options);

}  // namespace inkling::tracking
