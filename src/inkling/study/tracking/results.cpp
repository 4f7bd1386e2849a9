#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/study/tracking/findings.hpp"
#include "inkling/study/tracking/noise.hpp"

namespace inkling::tracking {
namespace {

/// Days since 1970, and few digits, keep years of daily values small.
Json day_number(Day day) { return day.time_since_epoch().count(); }
Json day_number(const std::optional<Day>& day) { return day ? day_number(*day) : Json(); }
double shortened(double value) { return std::strtod(fmt::format("{:.5g}", value).c_str(), nullptr); }

Json interval_json(const Estimate& estimate) {
  return {{"value", estimate.value}, {"interval", {estimate.low, estimate.high}}};
}

/// The baseline with its usual range, and the level of each run of seven days.
void add_levels(const Course& course, std::size_t baseline_days, Json& json) {
  const Stretch series = course.series;
  const Noise noise = learn_noise(series);
  const bool flagged = !course.changes.empty();
  const double level = flagged ? course.changes[0].baseline : noise.level(series.first(baseline_days)).value;
  const double sd = flagged ? course.changes[0].sd : noise.sd;
  json["baseline"] = {{"level", level}, {"range", {level - 2 * sd, level + 2 * sd}}};
  for (std::size_t end = 1; end <= series.size(); ++end) {
    json["levels"].push_back(
        end < shortest_window ? missing : shortened(noise.level(series.first(end).last(shortest_window)).value));
  }
}

Json course_json(const Course& course, const Estimate& trend, std::size_t baseline_days) {
  Json json{{"measure", course.measure},           {"device", course.device},
            {"closed", day_number(course.closed)}, {"tested", course.series.size() >= baseline_days + shortest_window},
            {"trend", interval_json(trend)},       {"changes", Json::array()}};
  for (const Observation& day : course.series) {
    json["days"].push_back(day_number(day.day));
    json["values"].push_back(shortened(day.value));
  }
  if (course.series.size() >= baseline_days) add_levels(course, baseline_days, json);
  for (const Change& change : course.changes) {
    json["changes"].push_back({{"flagged", day_number(change.flagged)},
                               {"since", day_number(change.since)},
                               {"ended", day_number(change.ended)},
                               {"size", change.size}});
  }
  return json;
}

std::string status_of(const Person& person, std::size_t baseline_days) {
  const auto any = [&](const auto& holds) { return std::ranges::any_of(person.courses, holds); };
  if (any([](const Course& c) { return !c.closed && !c.changes.empty() && !c.changes.back().ended; })) return "changed";
  if (any([](const Course& c) { return !c.changes.empty(); })) return "earlier";
  return any([&](const Course& c) { return c.series.size() >= baseline_days + shortest_window; }) ? "stable" : "early";
}

Json person_json(const Person& person, std::size_t baseline_days) {
  Json json{{"id", person.id},
            {"status", status_of(person, baseline_days)},
            {"events", Json::array()},
            {"courses", Json::array()}};
  for (const Event& event : person.events) {
    json["events"].push_back(
        {{"day", day_number(event.day)}, {"text", event.text}, {"restarts", event.restarts}, {"kind", event.kind}});
  }
  for (std::size_t i = 0; i < person.courses.size(); ++i) {
    json["courses"].push_back(course_json(person.courses[i], person.trends[i], baseline_days));
  }
  return json;
}

std::string summary_of(const std::vector<Person>& people, std::size_t baseline_days) {
  std::map<std::string, std::size_t> counts;
  for (const Person& person : people) ++counts[status_of(person, baseline_days)];
  const std::size_t tested = people.size() - counts["early"];
  if (tested == 0) {
    return fmt::format("Nobody has enough days to be tracked yet: that takes {} days with data.",
                       baseline_days + shortest_window);
  }
  const std::size_t flagged = counts["changed"] + counts["earlier"];
  if (people.size() == 1) {
    if (flagged == 0) return "No sustained change from this person's own baseline was found.";
    return fmt::format("This person had a sustained change from their own baseline; it is {}.",
                       counts["changed"] > 0 ? "still there" : "no longer flagged");
  }
  std::string summary = fmt::format("{} of {} had a sustained change from their own baseline", flagged,
                                    count_of(tested, "person", "people"));
  summary += flagged == 0 ? "." : fmt::format("; in {} it is still there.", counts["changed"]);
  if (counts["early"] > 0) {
    summary += fmt::format(" {} too few days to tell.", count_of(counts["early"], "more has", "more have"));
  }
  return summary;
}

}  // namespace

Json results_of(const Findings& findings, const Study& study, const TrackOptions& options) {
  Json json{{"summary", summary_of(findings.people, options.baseline_days)},
            {"version", INKLING_VERSION},
            {"study", {{"name", study.spec.name}, {"simulated", study.spec.simulated}, {"credit", study.spec.credit}}},
            {"settings",
             {{"baseline_days", options.baseline_days},
              {"days_needed", options.baseline_days + shortest_window},
              {"run_in_days", options.run_in_days},
              {"false_alarms", options.false_alarms},
              {"promise_days", promise_days},
              {"minimum", options.minimum}}},
            {"warnings", findings.warnings}};
  for (const char* list : {"measures", "people", "left_out", "reliability"}) json[list] = Json::array();
  for (const Measure& measure : findings.measures) {
    json["measures"].push_back({{"name", measure.name},
                                {"label", measure.label},
                                {"kind", measure.kind},
                                {"unit", measure.unit},
                                {"definition", measure.definition},
                                {"decline", measure.decline},
                                {"overall", measure.overall}});
  }
  for (const Person& person : findings.people) json["people"].push_back(person_json(person, options.baseline_days));
  for (const Exclusion& exclusion : findings.exclusions) {
    json["left_out"].push_back({{"id", exclusion.participant}, {"reason", exclusion.reason}});
  }
  for (const auto& [measure, days, people, days_apart, agreement] : findings.reliability) {
    json["reliability"].push_back({{"measure", measure},
                                   {"days_averaged", days},
                                   {"people", people},
                                   {"days_apart", days_apart},
                                   {"icc", interval_json(agreement.icc)},
                                   {"smallest_detectable_change", agreement.smallest_detectable_change}});
  }
  return json;
}

}  // namespace inkling::tracking
