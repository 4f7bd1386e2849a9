#include <algorithm>

#include "inkling/io/csv_writer.hpp"
#include "inkling/study/tracking/findings.hpp"

namespace inkling::tracking {
namespace {

CsvWriter csv_headed(std::initializer_list<std::string_view> header) {
  CsvWriter csv;
  for (const std::string_view name : header) csv.text(name);
  csv.end_row();
  return csv;
}

}  // namespace

std::string changes_csv(const Findings& findings) {
  CsvWriter csv = csv_headed(
      {"participant", "day", "measure", "direction", "size", "unit", "size_sd", "baseline", "since", "device"});
  for (const Person& person : findings.people) {
    std::vector<std::pair<const Course*, const Change*>> rows;
    for (const Course& course : person.courses) {
      for (const Change& change : course.changes) rows.emplace_back(&course, &change);
    }
    std::ranges::stable_sort(rows, {}, [](const auto& row) { return row.second->flagged; });
    for (const auto& [course, change] : rows) {
      const Measure& measure = findings.measures[course->measure];
      csv.text(person.id).text(format_day(change->flagged)).text(measure.name).text(change->size > 0 ? "up" : "down");
      csv.number(change->size).text(measure.unit).number(change->size / change->sd).number(change->baseline);
      csv.text(format_day(change->since)).text(course->device).end_row();
    }
  }
  return csv.str();
}

std::string trends_csv(const Findings& findings) {
  CsvWriter csv = csv_headed(
      {"participant", "measure", "device", "first_day", "last_day", "days", "per_30_days", "low", "high", "unit"});
  for (const Person& person : findings.people) {
    for (std::size_t i = 0; i < person.courses.size(); ++i) {
      const Course& course = person.courses[i];
      const Measure& measure = findings.measures[course.measure];
      csv.text(person.id).text(measure.name).text(course.device).text(format_day(course.series.front().day));
      csv.text(format_day(course.series.back().day)).number(course.series.size());
      csv.number(person.trends[i].value).number(person.trends[i].low).number(person.trends[i].high);
      csv.text(measure.unit).end_row();
    }
  }
  return csv.str();
}

std::string reliability_csv(const Findings& findings) {
  CsvWriter csv = csv_headed({"measure", "days_averaged", "people", "days_apart", "icc", "low", "high",
                              "measurement_error", "smallest_detectable_change", "unit"});
  for (const auto& [measure, days, people, days_apart, agreement] : findings.reliability) {
    csv.text(findings.measures[measure].name).number(days).number(people).number(days_apart);
    csv.number(agreement.icc.value).number(agreement.icc.low).number(agreement.icc.high);
    csv.number(agreement.measurement_error).number(agreement.smallest_detectable_change);
    csv.text(findings.measures[measure].unit).end_row();
  }
  return csv.str();
}

}  // namespace inkling::tracking
