// Measures `track` on simulated series: false alarms, what it detects, and how often a trend's interval holds the
// truth.
//
//     scripts/bench tracking_simulated [PEOPLE] [SEED]

#include <fmt/format.h>

#include "inkling/base/parallel.hpp"
#include "inkling/stats/summary.hpp"
#include "inkling/study/tracking/trend.hpp"
#include "study/tracking/people.hpp"

namespace {

using namespace inkling;
using namespace inkling::testing;
using namespace inkling::tracking;

constexpr Life everyday{.heavy_tails = true, .weekend = 1, .missed = 0.2, .amount_spread = 1, .wander = 0.4};

const std::vector<std::pair<std::string, Life>> lives{
    {"Independent days", {.autocorrelation = 0}},
    {"Autocorrelation 0.4", {}},
    {"Heavy tails", {.heavy_tails = true}},
    {"Skewed", {.skew = 0.5}},
    {"Weekends 2 SD apart, half of days missed", {.weekend = 2, .missed = 0.5}},
    {"Unequal amounts of data", {.amount_spread = 1.5}},
    {"Wandering level", {.wander = 0.4}},
    {"One measure", {.measures = 1}},
    {"40 independent measures", {.measures = 40, .correlation = 0}},
    {"Everyday", everyday},
    {"Autocorrelation 0.6", {.autocorrelation = 0.6}},
    {"Autocorrelation 0.8", {.autocorrelation = 0.8}},
    {"Level wandering by 1 SD", {.wander = 1}},
};

constexpr int cohort_size = 50;

/// `figure` of each person, with `people` parted into cohorts of `size` and each person's courses changed by `plant`.
template <class Plant, class Figure>
std::vector<double> for_everyone(const Life& life, int people, int size, const Random& random, const Plant& plant,
                                 const Figure& figure) {
  std::vector<double> figures(people / size * size);
  parallel_for(people / size, [&](std::size_t group) {
    People cohort = stable_people(life, size, random.fork(group));
    std::ranges::for_each(cohort, plant);
    const CohortEvidence evidence = watch_together(cohort);
    for (int i = 0; i < size; ++i) figures[group * size + i] = figure(cohort[i], evidence);
  });
  return figures;
}

double percent_flagged(const Life& life, int people, int size, const Random& random) {
  const auto flagged = [](const std::vector<Course>& courses, const CohortEvidence&) { return any_flag(courses); };
  return 100 * mean(for_everyone(life, people, size, random, [](auto&) {}, flagged));
}

double percent_covered(Life life, int days, int people, const Random& random) {
  constexpr double slope = 0.5;
  life.days = days;
  life.measures = 1;
  // One person in five has a trend.
  const auto has_trend = [](const Course& course) { return std::fmod(std::abs(course.series[0].value) * 1e6, 5) < 1; };
  const auto plant = [&](std::vector<Course>& courses) {
    Series& series = courses[0].series;
    if (!has_trend(courses[0])) return;
    const Day first = series.front().day;
    for (Observation& day : series) day.value += slope * (day.day - first).count() / 30;
  };
  return 100 *
         mean(for_everyone(life, people, cohort_size, random, plant, [&](const auto& courses, const auto& cohort) {
           const Estimate trend = monthly_trend(courses[0], cohort);
           const double truth = has_trend(courses[0]) ? slope : 0;
           return trend.low <= truth && truth <= trend.high;
         }));
}

/// One of everyone's measures rises by `size` over `ramp` days, from the 26th day with data.
void print_detection(double size, int ramp, int people, const Random& random) {
  constexpr int onset = 25;
  Life life = everyday;
  life.days = onset + 180;
  // Each measure changes in every twelfth person.
  const auto changed = [](auto& courses) -> auto& {
    return courses[static_cast<std::size_t>(std::abs(courses[0].series[0].value) * 1e6) % courses.size()];
  };
  const auto plant = [&](std::vector<Course>& courses) {
    Course& course = changed(courses);
    course.decline = 1;
    for (int day = onset; day < life.days; ++day)
      course.series[day].value += size * std::min(1.0, (day - onset + 1.0) / ramp);
  };
  const auto delay = [&](const std::vector<Course>& courses, const CohortEvidence&) {
    const Course& course = changed(courses);
    const auto found = std::ranges::find_if(course.changes, [&](const Change& change) {
      return change.size > 0 && change.flagged >= course.series[onset].day;
    });
    if (found == course.changes.end()) return missing;
    return std::ranges::find(course.series, found->flagged, &Observation::day) - course.series.begin() - onset + 1.0;
  };
  const std::vector<double> delays = for_everyone(life, people, cohort_size, random, plant, delay);
  fmt::print("| {} SD, {} |", size, ramp == 1 ? "at once" : fmt::format("over {} days", ramp));
  for (const int within : {14, 28, 90, 180}) {
    fmt::print(" {:.0f} % |",
               100.0 * std::ranges::count_if(delays, [&](double days) { return days <= within; }) / delays.size());
  }
  fmt::print("\n");
}

}  // namespace

int main(int count, char** words) try {
  const int people = count > 1 ? std::stoi(words[1]) : 2000;
  const Random random(count > 2 ? std::stoi(words[2]) : 1);
  fmt::print(
      "| Stable people | Flagged in 180 days | The same, alone | Trend covered, 28 days | 56 days | 180 days "
      "|\n|---|---|---|---|---|---|\n");
  for (const auto& [name, life] : lives) {
    fmt::print("| {} |", name);
    for (const int size : {cohort_size, 1})
      fmt::print(" {:.1f} % |", percent_flagged(life, people, size, random.fork(name)));
    for (const int days : {28, 56, 180})
      fmt::print(" {:.0f} % |", percent_covered(life, days, people, random.fork(name)));
    fmt::print("\n");
  }
  fmt::print("\n| Change in 1 of 12 measures | Flagged in 14 days | 28 | 90 | 180 |\n|---|---|---|---|---|\n");
  for (const double size : {2, 3, 4, 6}) print_detection(size, 1, people, random.fork("change"));
  print_detection(4, 180, people, random.fork("change"));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
