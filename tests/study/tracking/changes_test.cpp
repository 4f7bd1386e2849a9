#include "inkling/study/tracking/changes.hpp"

#include <gmock/gmock.h>

#include "inkling/study/tracking/noise.hpp"
#include "inkling/study/tracking/trend.hpp"
#include "study/tracking/people.hpp"

namespace inkling::tracking {
namespace {

using namespace inkling::testing;
using ::testing::IsEmpty;
using ::testing::SizeIs;

/// With an SD of 1 about 0.
Series calm(int days, std::uint64_t seed = 1) {
  return stable_person({.days = days, .measures = 1, .autocorrelation = 0}, Random(seed))[0].series;
}

Series shifted(Series series, int first, int end, double size) {
  for (int day = first; day < end; ++day) series[day].value += size;
  return series;
}

std::vector<Change> changes_in(const Series& series) {
  People alone{{{.series = series}}};
  watch_together(alone);
  return alone[0][0].changes;
}

Estimate trend_of(const Series& series) {
  People alone{{{.series = series}}};
  const CohortEvidence cohort = watch_together(alone);
  return monthly_trend(alone[0][0], cohort);
}

TEST(Changes, ALargeStepIsFlaggedOnceWithItsSize) {
  for (const double size : {10.0, -10.0}) {
    const Series series = shifted(calm(90), 30, 90, size);
    const std::vector<Change> changes = changes_in(series);
    ASSERT_THAT(changes, SizeIs(1));
    // Three quarters of seven days are six.
    EXPECT_EQ(changes[0].flagged, series[35].day);
    EXPECT_NEAR(changes[0].size, size, 1.5);
    EXPECT_NEAR(changes[0].baseline, 0, 1);
    EXPECT_FALSE(changes[0].ended);
  }
}

TEST(Changes, FiveBadDaysAreNoChangeHoweverBad) {
  for (const int days : {1, 5}) EXPECT_THAT(changes_in(shifted(calm(90), 40, 40 + days, 1e6)), IsEmpty());
}

TEST(Changes, ABadDayInTheBaselineNeitherRaisesNorHidesAFlag) {
  const Series series = shifted(calm(60), 5, 6, 1e6);
  EXPECT_THAT(changes_in(series), IsEmpty());
  EXPECT_THAT(changes_in(shifted(series, 30, 60, 8)), SizeIs(1));
}

TEST(Changes, AGapIsNoChange) {
  Series series = calm(200);
  series.erase(series.begin() + 20, series.begin() + 150);
  EXPECT_THAT(changes_in(series), IsEmpty());
}

TEST(Changes, ASlowDriftIsNotTakenForNoise) {
  Series series = calm(200);
  for (int day = 0; day < 200; ++day) series[day].value += day * 0.03;
  EXPECT_THAT(changes_in(series), SizeIs(1));
}

TEST(Changes, AChangeThatPassesEndsAndCanComeAgain) {
  const Series series = shifted(shifted(calm(160), 30, 70, 10), 120, 160, 10);
  const std::vector<Change> changes = changes_in(series);
  ASSERT_THAT(changes, SizeIs(2));
  EXPECT_GE(changes[0].ended, series[70].day);
  EXPECT_LE(changes[0].ended, series[78].day);
  EXPECT_EQ(changes[1].flagged, series[125].day);
}

TEST(Changes, TypingOnlyAtWeekendsIsNoChange) {
  Series series = stable_person({.days = 150, .measures = 1, .weekend = 8}, Random(1))[0].series;
  std::erase_if(series,
                [](const Observation& day) { return day.day > first_monday + std::chrono::days(42) && !day.weekend; });
  EXPECT_THAT(changes_in(series), IsEmpty());
}

TEST(Changes, ThinDaysCountForLess) {
  Series series = shifted(calm(47), 40, 47, 8);
  for (Observation& day : series) day.amount = 5000;
  EXPECT_THAT(changes_in(series), SizeIs(1));
  for (int day = 40; day < 47; ++day) series[day].amount = 100;
  EXPECT_THAT(changes_in(series), IsEmpty());
}

TEST(Changes, AConstantMeasureIsNeverFlagged) {
  Series series = calm(60);
  for (Observation& day : series) day.value = 0.1;
  EXPECT_THAT(changes_in(series), IsEmpty());
  EXPECT_NEAR(trend_of(series).value, 0, 1e-12);
}

TEST(Changes, TheUnitDoesNotMatter) {
  Series series = shifted(calm(90), 30, 90, 4);
  const Change original = changes_in(series).at(0);
  for (Observation& day : series) day.value = 7 - day.value / 1000;
  const Change rescaled = changes_in(series).at(0);
  EXPECT_EQ(rescaled.flagged, original.flagged);
  EXPECT_NEAR(rescaled.size, -original.size / 1000, 1e-12);
}

TEST(Changes, FalseAlarmsKeepThePromiseHoweverSlowlyMeasuresMove) {
  for (Life life : {Life{.heavy_tails = true, .weekend = 1, .missed = 0.2, .amount_spread = 1, .wander = 0.4},
                    Life{.autocorrelation = 0.8}, Life{.wander = 1}}) {
    life.measures = 4;
    People people = stable_people(life, 60, Random(1));
    watch_together(people);
    // The 99th centile of a binomial with 60 tries at 5 %.
    EXPECT_LE(std::ranges::count_if(people, any_flag), 7);
  }
}

TEST(Changes, AStepInEveryoneIsNotTakenForWander) {
  People people = stable_people({.days = 60, .measures = 1}, 40, Random(1));
  for (auto& courses : people) courses[0].series = shifted(courses[0].series, 25, 60, 6);
  watch_together(people);
  EXPECT_TRUE(std::ranges::all_of(people, any_flag));
}

TEST(Persistence, IsRecoveredFromACohort) {
  for (const Life& life : {Life{.measures = 1, .autocorrelation = 0.8, .wander = 0.4},
                           Life{.measures = 1, .autocorrelation = 0.2, .wander = 1}}) {
    People people = stable_people(life, 60, Random(1));
    const Belief belief = watch_together(people).belief(people[0][0], first_monday, Day::max());
    EXPECT_NEAR(1 - belief.cautious([](Persistence own) { return 1 - own.correlation; }), life.autocorrelation, 0.15);
    EXPECT_NEAR(belief.cautious([](Persistence own) { return own.wander; }), life.wander, 0.35);
  }
}

TEST(Noise, RecoversTheSpreadTheCorrelationAndTheWeekendDespiteAStep) {
  std::vector<double> sds;
  std::vector<double> correlations;
  std::vector<double> weekends;
  for (int person = 0; person < 50; ++person) {
    const Series series = stable_person({.days = 112, .measures = 1, .weekend = 3}, Random(person))[0].series;
    const Noise noise = learn_noise(shifted(series, 107, 112, 50));
    sds.push_back(noise.sd);
    correlations.push_back(noise.correlation);
    weekends.push_back(noise.weekend);
  }
  EXPECT_NEAR(mean(sds), 1, 0.2);
  EXPECT_NEAR(mean(correlations), 0.4, 0.15);
  EXPECT_NEAR(mean(weekends), 3, 0.3);
}

TEST(Trend, IsPerThirtyCalendarDaysAndItsIntervalAllowsForAutocorrelation) {
  int covered = 0;
  std::vector<double> slopes;
  for (int person = 0; person < 400; ++person) {
    Series series =
        stable_person({.days = 90, .measures = 1, .autocorrelation = 0.6, .missed = 0.2}, Random(person))[0].series;
    for (Observation& day : series) day.value += (day.day - first_monday).count() / 15.0;
    const Estimate trend = trend_of(series);
    slopes.push_back(trend.value);
    covered += trend.low <= 2 && 2 <= trend.high ? 1 : 0;
  }
  EXPECT_NEAR(mean(slopes), 2, 0.05);
  EXPECT_GE(covered / 400.0, 0.92);
  EXPECT_TRUE(is_missing(trend_of(calm(19)).value));
}

}  // namespace
}  // namespace inkling::tracking
