#include "inkling/study/tracking/person.hpp"

#include <algorithm>

#include "inkling/study/tracking/overall.hpp"
#include "inkling/study/tracking/trend.hpp"

namespace inkling::tracking {
namespace {

void add_courses(const std::string& kind, std::span<Entry> days, std::optional<Day> closed,
                 const std::vector<Measure>& measures, std::size_t baseline_days, std::vector<Course>& courses) {
  for (std::size_t i = 0; i < measures.size(); ++i) {
    if (measures[i].kind != kind) continue;
    if (measures[i].overall) fill_overall(days, measures, i, baseline_days);
    Series series;
    for (const Entry& entry : days) {
      if (!is_missing(entry.values[i])) series.push_back({entry.day, entry.values[i], entry.amount, entry.weekend});
    }
    if (!series.empty()) courses.push_back({i, days.front().device, std::move(series), {}, closed});
  }
}

}  // namespace

Person follow_person(const std::string& id, const Diary& diary, const std::vector<Measure>& measures,
                     const std::vector<Event>& events, const TrackOptions& options) {
  Person person{id};
  std::ranges::copy_if(events, std::back_inserter(person.events),
                       [&](const Event& event) { return event.participant.empty() || event.participant == id; });
  const Criteria criteria{static_cast<std::size_t>(options.baseline_days), options.false_alarms};
  for (const auto& [kind, entries] : diary) {
    std::map<std::string, std::vector<Entry>> by_device;
    for (const Entry& entry : entries) by_device[entry.device].push_back(entry);
    for (auto& [device, days] : by_device) {
      auto first = days.begin() + std::min<std::ptrdiff_t>(options.run_in_days, std::ssize(days));
      for (const Event& event : person.events) {
        if (!event.restarts || !(event.kind.empty() || event.kind == kind || kind == model_kind)) continue;
        const auto last = std::ranges::lower_bound(first, days.end(), event.day, {}, &Entry::day);
        add_courses(kind, {first, last}, event.day, measures, criteria.baseline_days, person.courses);
        first = last;
      }
      add_courses(kind, {first, days.end()}, {}, measures, criteria.baseline_days, person.courses);
    }
  }
  std::ranges::stable_sort(person.courses, {},
                           [](const Course& course) { return std::pair(course.measure, course.series.front().day); });
  find_changes(person.courses, criteria);
  for (const Course& course : person.courses) person.trends.push_back(monthly_trend(course.series));
  return person;
}

}  // namespace inkling::tracking
