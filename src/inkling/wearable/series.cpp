#include "inkling/wearable/series.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "inkling/stats/summary.hpp"

namespace inkling {
namespace {

/// Watches measure the pulse every few minutes at rest, and less often to save power.
constexpr std::size_t longest_worn_gap_minutes = 60;

struct SettledMinute {
  Day day;
  std::size_t of_day;
  double sum;
  std::uint32_t count;
  Sensor sensor;
};

using RankedTracks = std::vector<std::pair<Sensor, const Track*>>;

RankedTracks tracks_of(std::span<const WearLog* const> logs, Quantity quantity) {
  RankedTracks tracks;
  for (const WearLog* log : logs) {
    for (const auto& [key, track] : log->tracks) {
      if (std::get<Quantity>(key) == quantity) tracks.emplace_back(std::get<Sensor>(key), &track);
    }
  }
  std::ranges::stable_sort(tracks, {}, &RankedTracks::value_type::first);
  return tracks;
}

/// Visits each covered minute once, with the value of the first track that covers it.
template <class Visit>
void for_each_minute(const RankedTracks& tracks, const Clock& clock, const Visit& visit) {
  std::map<Track::HourStart, std::bitset<60>> taken;
  for (const auto& ranked : tracks) {
    const Sensor sensor = ranked.first;
    ranked.second->for_each_hour([&](Track::HourStart start, const Track::Hour& hour) {
      std::bitset<60>& done = taken[start];
      const auto local = std::chrono::floor<std::chrono::minutes>(clock.local({start, hour.offset}));
      for (int i = 0; i < 60; ++i) {
        if (hour.counts[i] == 0 || done[i]) continue;
        done.set(i);
        const auto time = local + std::chrono::minutes(i);
        const Day day = day_of(time);
        visit(SettledMinute{day, static_cast<std::size_t>((time - day).count()), hour.sums[i], hour.counts[i], sensor});
      }
    });
  }
}

void add_amounts(Quantity quantity, const RankedTracks& tracks, const Clock& clock, std::map<Day, DaySeries>& days) {
  std::set<Day> detailed;
  for_each_minute(tracks, clock, [&](const SettledMinute& minute) {
    if (minute.sensor != Sensor::summary) detailed.insert(detailed.end(), minute.day);
    if (minute.sensor == Sensor::summary && detailed.contains(minute.day)) return;
    DaySeries& series = days[minute.day];
    double& total = series.totals[quantity];
    total = (is_missing(total) ? 0 : total) + minute.sum;
    if (quantity == Quantity::cycling_minutes) series.cycling.set(minute.of_day);
    if (quantity != Quantity::steps || minute.sensor == Sensor::summary) return;
    series.has_steps = true;
    if (minute.sensor == Sensor::watch_minutes || minute.sensor == Sensor::watch_hours) ++series.listed_minutes;
    if (minute.sum == 0) return;
    series.steps.emplace_back(minute.of_day, minute.sum);
    series.step_sensor = std::max(series.step_sensor, minute.sensor);
    series.hourly_steps |= minute.sensor == Sensor::watch_hours;
  });
  // Minutes are kept in single precision: round away its noise, so that 1,000 steps over 7 minutes are 1,000.
  for (auto& [day, series] : days) series.totals[quantity] = std::round(series.totals[quantity] * 100) / 100;
}

/// The mean of hourly means, since a watch measures far more often during exercise.
void add_rates(Quantity quantity, const RankedTracks& tracks, const Clock& clock, std::map<Day, DaySeries>& days) {
  std::map<Day, std::array<std::pair<double, double>, 24>> sums_and_counts;
  for_each_minute(tracks, clock, [&](const SettledMinute& minute) {
    auto& [sum, count] = sums_and_counts[minute.day][minute.of_day / 60];
    sum += minute.sum;
    count += minute.count;
    if (quantity == Quantity::heart_rate) days[minute.day].pulse.set(minute.of_day);
  });
  for (const auto& [day, hours] : sums_and_counts) {
    std::vector<double> means;
    for (const auto& [sum, count] : hours) means.push_back(ratio(sum, count));
    days[day].totals[quantity] = mean(means);
  }
}

/// A reading stands for the time until the next. The last of a run stands for as long as the one before it did.
MinuteFlags worn_minutes(const MinuteFlags& pulse) {
  std::vector<std::size_t> readings;
  for (std::size_t minute = 0; minute < minutes_per_day; ++minute) {
    if (pulse[minute]) readings.push_back(minute);
  }
  MinuteFlags worn;
  std::size_t previous_gap = 1;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const bool continues = i + 1 < readings.size() && readings[i + 1] - readings[i] <= longest_worn_gap_minutes;
    const std::size_t gap = continues ? readings[i + 1] - readings[i] : previous_gap;
    for (std::size_t minute = readings[i]; minute < std::min(readings[i] + gap, minutes_per_day); ++minute) {
      worn.set(minute);
    }
    previous_gap = continues ? gap : 1;
  }
  return worn;
}

}  // namespace

std::vector<float> DaySeries::steps_by_minute() const {
  std::vector<float> all(minutes_per_day);
  for (const auto& [minute, count] : steps) all[minute] += count;
  return all;
}

std::map<Day, DaySeries> series_by_day(std::span<const WearLog* const> logs, const Clock& clock) {
  std::map<Day, DaySeries> days;
  for (std::size_t i = 0; i < quantity_count; ++i) {
    const auto quantity = static_cast<Quantity>(i);
    (is_rate(quantity) ? add_rates : add_amounts)(quantity, tracks_of(logs, quantity), clock, days);
  }
  for (auto& [day, series] : days) series.worn = worn_minutes(series.pulse);
  return days;
}

}  // namespace inkling
