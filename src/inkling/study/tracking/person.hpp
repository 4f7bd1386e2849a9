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

/// Parts the diary into courses, by device and at restarts. `events` are everyone's.
Person part_into_courses(const std::string& id, Diary diary, const std::vector<Measure>& measures,
                         const std::vector<Event>& events, const TrackOptions& options);

/// Finds the changes and the trend of everyone's courses. Advances `progress` by one for each person.
void follow_people(std::vector<Person>& people, const TrackOptions& options, Progress& progress);

}  // namespace inkling::tracking
