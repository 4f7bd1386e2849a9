#include <cmath>
#include <numbers>

#include "wearable/reading.hpp"

namespace inkling::testing {
namespace {

using ::testing::IsNan;

Recording numbered_day(int number, WearDay day) {
  day.day = Day(std::chrono::year(2026) / 3 / 1) + std::chrono::days(number);
  return {.content = std::move(day)};
}

/// `steps(hour)` counts hours from the first day's midnight.
template <class Steps>
Row rhythm_of(const std::vector<int>& numbers, const Steps& steps) {
  std::vector<Recording> days;
  for (const int number : numbers) {
    WearDay day{};
    for (int hour = 0; hour < 24; ++hour) day.hourly_steps.push_back(steps(24 * number + hour));
    days.push_back(numbered_day(number, day));
  }
  return activity_of(days);
}

/// Eight hours of sleep from each bedtime, in hours after noon.
Row nights_of(const std::map<int, int>& bedtimes) {
  std::vector<Recording> days;
  for (const auto& [number, bedtime] : bedtimes) {
    Night night{.midpoint_hours = bedtime - 8.0};
    for (int minute = 0; minute < 480; ++minute) night.asleep.set(bedtime * 60 + minute);
    days.push_back(numbered_day(number, {.night = night}));
  }
  return activity_of(days);
}

TEST(Activity, StartsWithTheTwentyOneOfTheBasicSet) {
  const std::vector<Feature> basic = prepare_basic_activity({}).features;
  const std::vector<Feature> all = prepare_activity({}).features;
  ASSERT_EQ(basic.size(), 21);
  for (std::size_t i = 0; i < basic.size(); ++i) EXPECT_EQ(basic[i].name, all[i].name);
}

TEST(Activity, IsMissingWhereThereAreNoData) {
  for (const auto& [name, value] : activity_of(std::vector{numbered_day(0, {})})) {
    EXPECT_EQ(is_missing(value), name != "days") << name;
  }
}

TEST(Activity, FindsPeakCadenceAndBouts) {
  WearDay day{.minute_steps = std::vector<float>(minutes_per_day)};
  std::fill_n(day.minute_steps.begin() + 500, 9, 120);
  std::fill_n(day.minute_steps.begin() + 600, 10, 60);
  std::fill_n(day.minute_steps.begin() + 700, 30, 59);
  std::fill_n(day.minute_steps.end() - 15, 15, 100);
  Row row = activity_of(std::vector{numbered_day(0, day)});
  EXPECT_EQ(row["peak_cadence_1"], 120);
  EXPECT_DOUBLE_EQ(row["peak_cadence_30"], (9 * 120 + 15 * 100 + 6 * 60) / 30.0);
  EXPECT_EQ(row["walking_bouts"], 2);
  EXPECT_EQ(row["walking_bout_minutes"], 25);
}

TEST(Rhythm, OfASquareWaveFollowsFromItsTwoStepsADay) {
  Row row = rhythm_of({0, 1, 2}, [](int hour) { return hour % 24 >= 8 && hour % 24 < 20 ? 300 : 100; });
  EXPECT_NEAR(row["interdaily_stability"], 1, 1e-12);
  EXPECT_NEAR(row["intradaily_variability"], (6 * 200.0 * 200 / 71) / (100 * 100), 1e-12);
  EXPECT_NEAR(row["relative_amplitude"], 0.5, 1e-12);
}

TEST(Rhythm, StabilityIsTheDailyWavesShareOfTheVariance) {
  // Over three days, a wave of 36 hours cancels in the average day.
  const auto wave = [](int hour, double period) { return std::sin(2 * std::numbers::pi * hour / period); };
  Row row = rhythm_of({0, 1, 2}, [&](int hour) { return 10 + 2 * wave(hour, 24) + wave(hour, 36); });
  EXPECT_NEAR(row["interdaily_stability"], 4.0 / 5, 1e-12);
  EXPECT_THAT(rhythm_of({0, 1}, [&](int hour) { return 1 + wave(hour, 24); })["interdaily_stability"], IsNan());
}

TEST(Rhythm, TakesNoChangeAcrossAGap) {
  EXPECT_EQ(rhythm_of({0, 2}, [](int hour) { return hour < 24 ? 0 : 100; })["intradaily_variability"], 0);
}

TEST(Rhythm, FindsTheQuietHoursAroundMidnight) {
  Row row = rhythm_of({0}, [](int hour) { return hour >= 22 || hour < 3 ? 0 : 50; });
  EXPECT_NEAR(row["relative_amplitude"], 1, 1e-12);
}

TEST(Sleep, RegularityFallsWithTheHoursThatDiffer) {
  EXPECT_EQ(nights_of({{0, 11}, {1, 11}, {2, 11}, {3, 11}, {4, 11}})["sleep_regularity"], 100);
  EXPECT_NEAR(nights_of({{0, 10}, {1, 13}, {2, 10}, {3, 13}, {4, 10}})["sleep_regularity"], 200 * 18.0 / 24 - 100,
              1e-9);
  EXPECT_THAT(nights_of({{0, 11}, {1, 11}, {3, 11}, {4, 11}, {6, 11}})["sleep_regularity"], IsNan());
}

TEST(Sleep, MidpointsAverageAroundTheClock) {
  const std::vector days{numbered_day(0, {.night = Night{20}}), numbered_day(1, {.night = Night{2}})};
  EXPECT_NEAR(activity_of(days)["sleep_midpoint"], -1, 1e-9);
}

}  // namespace
}  // namespace inkling::testing
