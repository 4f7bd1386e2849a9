#include "inkling/wearable/sleep.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

namespace inkling {
namespace {

/// Getting up for less than this does not end the night.
constexpr std::chrono::hours longest_break(2);
constexpr double shortest_night_minutes = 180;

using Stretches = std::vector<SleepRecord>;

/// Stretches that do not overlap, in time order.
Stretches without_overlaps(std::span<const WearLog* const> logs) {
  struct Edge {
    Moment time;
    bool opens;
    const SleepRecord* record;
  };
  std::vector<Edge> edges;
  for (const WearLog* log : logs) {
    for (const SleepRecord& record : log->sleep) {
      edges.push_back({record.start, true, &record});
      edges.push_back({record.end, false, &record});
    }
  }
  std::ranges::stable_sort(edges, {}, [](const Edge& edge) { return edge.time.utc; });

  // The first is the one to believe.
  std::multiset<std::tuple<bool, Sensor, SleepState>> open;
  Stretches stretches;
  for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
    const SleepRecord& record = *edges[i].record;
    const std::tuple claim(record.state == SleepState::in_bed, record.sensor, record.state);
    if (edges[i].opens) {
      open.insert(claim);
    } else {
      open.erase(open.find(claim));
    }
    if (open.empty() || edges[i + 1].time.utc == edges[i].time.utc) continue;
    const auto& [unsure, sensor, state] = *open.begin();
    stretches.push_back({edges[i].time, edges[i + 1].time, state, sensor});
  }
  return stretches;
}

std::vector<Stretches> split_at_breaks(const Stretches& stretches) {
  std::vector<Stretches> sleeps;
  for (const SleepRecord& stretch : stretches) {
    if (sleeps.empty() || stretch.start.utc - sleeps.back().back().end.utc > longest_break) sleeps.emplace_back();
    sleeps.back().push_back(stretch);
  }
  return sleeps;
}

/// Calls `mark(day, minute)` for each minute of the clock whose middle lies in [from, to).
template <class Mark>
void mark_minutes(LocalTime from, LocalTime to, const Mark& mark) {
  const std::chrono::seconds half(30);
  for (auto minute = std::chrono::ceil<std::chrono::minutes>(from - half); minute + half < to; ++minute) {
    mark(day_of(minute), (minute - day_of(minute)).count());
  }
}

/// What the sleeps that end on one day add up to.
struct SleepTally {
  double asleep = 0;
  double in_bed = 0;
  double longest = 0;
  double midpoint_hours = 0;
  /// Without a record of time in bed or awake, efficiency would seem perfect.
  bool shows_waking = false;
};

void tally_sleep(const Stretches& sleep, const Clock& clock, std::map<Day, SleepTally>& tallies) {
  Stretches asleep;
  double asleep_minutes = 0;
  double in_bed_minutes = 0;
  for (const SleepRecord& stretch : sleep) {
    const double minutes = (stretch.end.utc - stretch.start.utc).count() / 60.0;
    in_bed_minutes += minutes;
    if (stretch.state != SleepState::asleep) continue;
    asleep_minutes += minutes;
    asleep.push_back(stretch);
  }
  if (asleep.empty()) return;
  const Day day = day_of(clock.local(asleep.back().end));
  SleepTally& tally = tallies[day];
  tally.asleep += asleep_minutes;
  tally.in_bed += in_bed_minutes;
  if (asleep_minutes <= tally.longest) return;
  const Moment onset = asleep.front().start;
  const Moment midpoint = onset.after((asleep.back().end.utc - onset.utc) / 2);
  tally.longest = asleep_minutes;
  tally.midpoint_hours = (clock.local(midpoint) - day).count() / 3.6e6;
  tally.shows_waking = asleep.size() < sleep.size();
}

}  // namespace

std::map<Day, DaySleep> sleep_by_day(std::span<const WearLog* const> logs, const Clock& clock) {
  const Stretches stretches = without_overlaps(logs);
  std::map<Day, DaySleep> days;
  std::map<Day, MinuteFlags> asleep_from_noon;
  for (const SleepRecord& stretch : stretches) {
    const LocalTime from = clock.local(stretch.start);
    const LocalTime to = clock.local(stretch.end);
    mark_minutes(from, to, [&](Day day, std::size_t minute) { days[day].in_bed.set(minute); });
    if (stretch.state != SleepState::asleep) continue;
    const std::chrono::hours shift(12);
    mark_minutes(from + shift, to + shift, [&](Day day, std::size_t minute) { asleep_from_noon[day].set(minute); });
  }

  std::map<Day, SleepTally> tallies;
  for (const Stretches& sleep : split_at_breaks(stretches)) tally_sleep(sleep, clock, tallies);
  for (const auto& [day, tally] : tallies) {
    DaySleep& sleep = days[day];
    sleep.totals[Quantity::sleep_minutes] = tally.asleep;
    if (tally.shows_waking) sleep.totals[Quantity::in_bed_minutes] = tally.in_bed;
    if (tally.longest >= shortest_night_minutes) sleep.night = Night{tally.midpoint_hours, asleep_from_noon[day]};
  }
  return days;
}

}  // namespace inkling
