#include "inkling/wearable/rhythm.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "inkling/stats/summary.hpp"

namespace inkling {
namespace {

std::vector<double> all_hours(WearDays days) {
  std::vector<double> hours;
  for (const WearDay* day : days) hours.insert(hours.end(), day->hourly_steps.begin(), day->hourly_steps.end());
  return hours;
}

std::vector<double> average_day(Values hours) {
  std::vector<double> profile(24);
  for (std::size_t i = 0; i < hours.size(); ++i) profile[i % 24] += hours[i] * 24 / static_cast<double>(hours.size());
  return profile;
}

/// With n, as these measures are defined.
double population_variance(Values values) {
  const auto n = static_cast<double>(values.size());
  return variance(values) * (n - 1) / n;
}

/// The mean of each run of `length` hours, around the clock.
std::vector<double> window_means(Values profile, int length) {
  std::vector<double> means(24);
  for (int start = 0; start < 24; ++start) {
    for (int i = 0; i < length; ++i) means[start] += profile[(start + i) % 24] / length;
  }
  return means;
}

bool follows_directly(WearDays days, std::size_t i) {
  return i > 0 && days[i]->day - days[i - 1]->day == std::chrono::days(1);
}

}  // namespace

double interdaily_stability(WearDays days) {
  const std::vector<double> hours = all_hours(days);
  if (hours.size() < 3 * 24) return missing;
  return ratio(population_variance(average_day(hours)), population_variance(hours));
}

double intradaily_variability(WearDays days) {
  std::vector<double> squared_changes;
  const auto add = [&](double from, double to) { squared_changes.push_back((to - from) * (to - from)); };
  for (std::size_t i = 0; i < days.size(); ++i) {
    const std::vector<double>& hours = days[i]->hourly_steps;
    if (hours.empty()) continue;
    if (follows_directly(days, i) && !days[i - 1]->hourly_steps.empty())
      add(days[i - 1]->hourly_steps.back(), hours[0]);
    for (std::size_t hour = 1; hour < hours.size(); ++hour) add(hours[hour - 1], hours[hour]);
  }
  return ratio(mean(squared_changes), population_variance(all_hours(days)));
}

double relative_amplitude(WearDays days) {
  const std::vector<double> profile = average_day(all_hours(days));
  const double most = std::ranges::max(window_means(profile, 10));
  const double least = std::ranges::min(window_means(profile, 5));
  return ratio(most - least, most + least);
}

double sleep_midpoint(WearDays days) {
  constexpr double radians_per_hour = std::numbers::pi / 12;
  double sines = 0;
  double cosines = 0;
  for (const WearDay* day : days) {
    if (!day->night) continue;
    sines += std::sin(day->night->midpoint_hours * radians_per_hour);
    cosines += std::cos(day->night->midpoint_hours * radians_per_hour);
  }
  return std::hypot(sines, cosines) < 1e-9 ? missing : std::atan2(sines, cosines) / radians_per_hour;
}

double sleep_regularity(WearDays days) {
  std::vector<double> agreements;
  for (std::size_t i = 0; i < days.size(); ++i) {
    if (!follows_directly(days, i) || !days[i]->night || !days[i - 1]->night) continue;
    const MinuteFlags same = ~(days[i]->night->asleep ^ days[i - 1]->night->asleep);
    agreements.push_back(static_cast<double>(same.count()) / minutes_per_day);
  }
  return agreements.size() < 4 ? missing : 200 * mean(agreements) - 100;
}

}  // namespace inkling
