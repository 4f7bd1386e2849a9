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

double percent_flagged(const Life& life, int people, const Random& random) {
  return 100 * mean(parallel_map(people, [&](std::size_t i) {
           std::vector<Course> courses = stable_person(life, random.fork(i));
           find_changes(courses, {});
           return any_flag(courses) ? 1.0 : 0.0;
         }));
}

double percent_covered(Life life, int days, int people, const Random& random) {
  constexpr double slope = 0.5;
  life.days = days;
  life.measures = 1;
  return 100 * mean(parallel_map(people, [&](std::size_t i) {
           Series series = stable_person(life, random.fork(i))[0].series;
           for (Observation& day : series) day.value += slope * (day.day - first_monday).count() / 30;
           const Estimate trend = monthly_trend(series);
           return trend.low <= slope && slope <= trend.high ? 1.0 : 0.0;
         }));
}

/// One of the measures rises by `size` over `ramp` days, from the 26th day with data.
void print_detection(double size, int ramp, int people, const Random& random) {
  constexpr int onset = 25;
  Life life = everyday;
  life.days = onset + 180;
  const std::vector<double> delays = parallel_map(people, [&](std::size_t i) {
    std::vector<Course> courses = stable_person(life, random.fork(i));
    Series& series = courses[0].series;
    for (int day = onset; day < life.days; ++day) series[day].value += size * std::min(1.0, (day - onset + 1.0) / ramp);
    for (Course& course : std::span(courses).subspan(1)) course.series.resize(Criteria().baseline_days);
    find_changes(courses, {});
    const auto found = std::ranges::find_if(courses[0].changes, [&](const Change& change) {
      return change.size > 0 && change.flagged >= series[onset].day;
    });
    if (found == courses[0].changes.end()) return missing;
    return std::ranges::find(series, found->flagged, &Observation::day) - series.begin() - onset + 1.0;
  });
  fmt::print("| {} SD, {} |", size, ramp == 1 ? "at once" : fmt::format("over {} days", ramp));
  for (const int within : {14, 28, 90, 180}) {
    fmt::print(" {:.0f} % |",
               100.0 * std::ranges::count_if(delays, [&](double days) { return days <= within; }) / people);
  }
  fmt::print("\n");
}

}  // namespace

int main(int count, char** words) try {
  const int people = count > 1 ? std::stoi(words[1]) : 2000;
  const Random random(count > 2 ? std::stoi(words[2]) : 1);
  fmt::print(
      "| Stable people | Flagged in 180 days | Trend covered, 28 days | 56 days | 180 days |\n|---|---|---|---|---|\n");
  for (const auto& [name, life] : lives) {
    fmt::print("| {} | {:.1f} % |", name, percent_flagged(life, people, random.fork(name)));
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
