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
constexpr double independent_tests = 20;
/// Of a measure's allowance, where it is known which way a decline would move it.
constexpr double share_for_decline = 0.9;
/// Wander is learnt too low, since some of it passes for steps and thin days hide some. Set on simulated people.
constexpr double drift_margin = 1.5;
/// In SDs from day to day.
constexpr double least_size = 1;

/// Follows one series a day at a time.
class Watch {
 public:
  Watch(const Course& course, const CohortEvidence& cohort, std::size_t baseline_days)
      : course_(course), cohort_(cohort), series_(course.series), baseline_days_(baseline_days) {}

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
    double baseline;
    Roughness roughness;
  };

  /// The latest that ends by `end`. Learning it anew is the costly part, so that waits for a tenth more days.
  const Reference& reference_before(std::size_t end) {
    for (;;) {
      const std::size_t last = references_.empty() ? 0 : references_.back().days;
      const std::size_t next = last == 0 ? baseline_days_ : last + std::clamp<std::size_t>(last / 10, 1, 14);
      if (next > end) break;
      const Noise noise = learn_noise(series_.first(next));
      references_.push_back(
          {next, noise, noise.level(series_.first(baseline_days_)), noise.roughness(series_.first(next))});
    }
    return *std::prev(std::ranges::upper_bound(references_, end, {}, &Reference::days));
  }

  /// Whether the last day and three quarters of all lie at least half of `shift` from the baseline.
  static bool sustained(Stretch window, const Reference& reference, double shift) {
    const auto beyond = [&](const Observation& day) {
      return (reference.noise.adjusted(day) - reference.baseline) / shift >= 0.5;
    };
    return beyond(window.back()) && 4 * std::ranges::count_if(window, beyond) >= 3 * std::ssize(window);
  }

  std::optional<Change> test(std::size_t start, std::size_t days, double chance) {
    const Stretch window = series_.subspan(start, days);
    const Reference& reference = reference_before(start);
    const Noise& noise = reference.noise;
    const double least = least_size * noise.sd;
    if (least == 0 || !(sustained(window, reference, least) || sustained(window, reference, -least))) return {};

    const double shift = noise.level(window) - reference.baseline;
    if (std::abs(shift) < least || !sustained(window, reference, shift)) return {};
    const Roughness roughness = reference.roughness.pooled_with(noise.roughness(window));
    const double share_of_side = shift * course_.decline > 0 ? share_for_decline : 1 - share_for_decline;
    const double share = course_.decline == 0 ? 0.5 : share_of_side;
    const double error = std::sqrt(roughness.variance * shift_variance(start, days, noise));
    if (student_cdf(-std::abs(shift) / error, roughness.freedom) > share * chance) return {};
    return Change{window.back().day, window.front().day, reference.baseline, shift, noise.sd};
  }

  /// Of the window's level less the baseline's in a stable person, for a roughness of 1.
  double shift_variance(std::size_t start, std::size_t days, const Noise& noise) const {
    const Stretch baseline = series_.first(baseline_days_);
    const Stretch window = series_.subspan(start, days);
    const double elapsed = (window[days / 2].day - baseline[baseline_days_ / 2].day).count();
    const double baseline_cost = noise.level_cost(baseline);
    const double window_cost = noise.level_cost(window);
    return cohort_.belief(course_, series_[start - 1].day, window.back().day).cautious([&](Persistence own) {
      const double spells = baseline_cost * own.spell_variance(baseline) + window_cost * own.spell_variance(window);
      const double drift =
          own.wander_variance(baseline) + own.wander_variance(window) - 2 * own.wander_covariance(elapsed);
      return (spells + drift_margin * std::max(drift, 0.0)) / own.roughness(series_.first(start + days));
    });
  }

  void follow_change(std::size_t end) {
    Change& change = changes_.back();
    const std::size_t start = end - std::min(end - change_start_, windows[1]);
    const double level = reference_before(change_start_).noise.level(series_.subspan(start, end - start));
    if ((level - change.baseline) / change.size >= 0.5) return;
    change.ended = series_[end - 1].day;
    calm_since_ = end - shortest_window;
  }

  const Course& course_;
  const CohortEvidence& cohort_;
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

void weigh_evidence(std::vector<Course>& courses) {
  std::vector<const Evidence*> all;
  for (Course& course : courses) {
    course.evidence = evidence_in(course.series);
    all.push_back(&course.evidence);
  }
  const auto pooled = std::make_shared<const Evidence>(pool_evidence(all));
  for (Course& course : courses) course.of_person = pooled;
}

CohortEvidence::CohortEvidence(std::span<const Course* const> courses) {
  std::map<std::size_t, std::vector<const Evidence*>> series;
  for (const Course* course : courses) series[course->measure].push_back(&course->evidence);
  for (const auto& [measure, all] : series) by_measure_[measure] = pool_evidence(all);
}

Belief CohortEvidence::belief(const Course& course, Day own_until, Day today) const {
  const Grid own = known_on(course.evidence, today);
  return {course.shipped, known_on(*course.of_person, today) - own,
          known_on(by_measure_.at(course.measure), today) - own, known_on(course.evidence, own_until)};
}

void find_changes(std::vector<Course>& courses, const CohortEvidence& cohort, const Criteria& criteria) {
  const std::vector<Day> started = first_baselines(courses, criteria.baseline_days);
  for (Course& course : courses) {
    Watch watch(course, cohort, criteria.baseline_days);
    for (std::size_t end = criteria.baseline_days + shortest_window; end <= course.series.size(); ++end) {
      const double measures = std::ranges::upper_bound(started, course.series[end - 1].day) - started.begin();
      watch.advance_to(end, criteria.false_alarms / (measures * independent_tests));
    }
    course.changes = std::move(watch).changes();
  }
}

}  // namespace inkling::tracking
