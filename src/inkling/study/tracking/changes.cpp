#include "inkling/study/tracking/changes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "inkling/stats/distributions.hpp"
#include "inkling/study/tracking/noise.hpp"

namespace inkling::tracking {
namespace {

/// Whole weeks: a large change shows in the first, and a small or slow one in the last.
constexpr std::array<std::size_t, 3> windows{shortest_window, 14, 28};
/// Daily tests overlap, so over `promise_days` they act like this many independent ones. Set on simulated people.
constexpr double independent_tests = 150;
/// A stable person's level wanders, which no baseline can show: by this many SDs from day to day, with this memory.
constexpr double wander = 0.4;
constexpr double wander_memory_days = 60;
/// In SDs from day to day.
constexpr double least_size = 1;

/// Follows one series a day at a time.
class Watch {
 public:
  Watch(Stretch series, std::size_t baseline_days) : series_(series), baseline_days_(baseline_days) {}

  /// Takes in the series up to, but without, `end`. `chance` is what a single test may risk.
  void advance_to(std::size_t end, double chance) {
    if (!changes_.empty() && !changes_.back().ended) {
      follow_change(end);
      return;
    }
    for (const std::size_t days : windows) {
      if (end < std::max(baseline_days_, calm_since_) + days) break;
      if (const auto change = test(end - days, days, chance)) {
        changes_.push_back(*change);
        change_start_ = end - days;
        return;
      }
    }
  }

  std::vector<Change> changes() && { return std::move(changes_); }

 private:
  /// What the first `days` days tell of the person.
  struct Reference {
    std::size_t days;
    Noise noise;
    Level baseline;
  };

  /// The latest that ends by `end`. Learning it anew is the costly part, so that waits for a tenth more days.
  const Reference& reference_before(std::size_t end) {
    for (;;) {
      const std::size_t last = references_.empty() ? 0 : references_.back().days;
      const std::size_t next = last == 0 ? baseline_days_ : last + std::clamp<std::size_t>(last / 10, 1, 14);
      if (next > end) break;
      const Noise noise = learn_noise(series_.first(next));
      references_.push_back({next, noise, noise.level(series_.first(baseline_days_))});
    }
    return *std::prev(std::ranges::upper_bound(references_, end, {}, &Reference::days));
  }

  /// Whether the last day and three quarters of all lie at least half of `shift` from the baseline.
  static bool sustained(Stretch window, const Reference& reference, double shift) {
    const auto beyond = [&](const Observation& day) {
      return (reference.noise.adjusted(day) - reference.baseline.value) / shift >= 0.5;
    };
    return beyond(window.back()) && 4 * std::ranges::count_if(window, beyond) >= 3 * std::ssize(window);
  }

  std::optional<Change> test(std::size_t start, std::size_t days, double chance) {
    const Stretch window = series_.subspan(start, days);
    const Reference& reference = reference_before(start);
    const auto& [known_days, noise, baseline] = reference;
    const double least = least_size * noise.sd;
    if (least == 0 || !(sustained(window, reference, least) || sustained(window, reference, -least))) return {};

    const Level recent = noise.level(window);
    const double shift = recent.value - baseline.value;
    if (std::abs(shift) < least || !sustained(window, reference, shift)) return {};
    const double elapsed = (window[days / 2].day - series_[baseline_days_ / 2].day).count();
    const double drift = 2 * std::pow(wander * noise.sd, 2) * (1 - std::exp(-elapsed / wander_memory_days));
    const double error = std::sqrt(recent.variance + baseline.variance + drift);
    if (2 * student_cdf(-std::abs(shift) / error, recent.freedom) > chance) return {};
    return Change{window.back().day, window.front().day, baseline.value, shift, noise.sd};
  }

  void follow_change(std::size_t end) {
    Change& change = changes_.back();
    const std::size_t start = end - std::min(end - change_start_, windows[1]);
    const double level = reference_before(change_start_).noise.level(series_.subspan(start, end - start)).value;
    if ((level - change.baseline) / change.size >= 0.5) return;
    change.ended = series_[end - 1].day;
    calm_since_ = end - shortest_window;
  }

  Stretch series_;
  std::size_t baseline_days_;
  std::vector<Reference> references_;
  std::vector<Change> changes_;
  std::size_t change_start_ = 0;
  /// Windows start no earlier, so that a change that is over is not flagged twice.
  std::size_t calm_since_ = 0;
};

/// The day on which each measure first had a baseline, sorted.
std::vector<Day> first_baselines(const std::vector<Course>& courses, std::size_t baseline_days) {
  std::map<std::size_t, Day> by_measure;
  for (const Course& course : courses) {
    if (course.series.size() < baseline_days) continue;
    const Day complete = course.series[baseline_days - 1].day;
    Day& first = by_measure.try_emplace(course.measure, complete).first->second;
    first = std::min(first, complete);
  }
  std::vector<Day> days;
  days.reserve(by_measure.size());
  for (const auto& [measure, day] : by_measure) days.push_back(day);
  std::ranges::sort(days);
  return days;
}

}  // namespace

void find_changes(std::vector<Course>& courses, const Criteria& criteria) {
  const std::vector<Day> started = first_baselines(courses, criteria.baseline_days);
  for (Course& course : courses) {
    Watch watch(course.series, criteria.baseline_days);
    for (std::size_t end = criteria.baseline_days + shortest_window; end <= course.series.size(); ++end) {
      const double measures = std::ranges::upper_bound(started, course.series[end - 1].day) - started.begin();
      watch.advance_to(end, criteria.false_alarms / (measures * independent_tests));
    }
    course.changes = std::move(watch).changes();
  }
}

}  // namespace inkling::tracking
