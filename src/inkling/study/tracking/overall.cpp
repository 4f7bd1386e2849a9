#include "inkling/study/tracking/overall.hpp"

#include <algorithm>

#include "inkling/study/tracking/noise.hpp"

namespace inkling::tracking {
namespace {

/// One measure that goes wild must not speak for all.
constexpr double most_sds = 4;

struct Member {
  std::size_t measure;
  double centre;
  /// Negative where a decline lowers the measure.
  double scale;
};

std::vector<Member> members_in(std::span<const Entry> baseline, const std::vector<Measure>& measures) {
  std::vector<Member> members;
  for (std::size_t i = 0; i < measures.size(); ++i) {
    if (measures[i].decline == 0) continue;
    std::vector<double> values;
    for (const Entry& day : baseline) values.push_back(day.values[i]);
    values = present(values);
    if (3 * values.size() < 2 * baseline.size()) continue;
    const double centre = median(values);
    for (double& value : values) value -= centre;
    if (const double sd = clipped_sd(values); sd > 0) members.push_back({i, centre, sd * measures[i].decline});
  }
  return members;
}

}  // namespace

void fill_overall(std::span<Entry> days, const std::vector<Measure>& measures, std::size_t overall,
                  std::size_t baseline_days) {
  if (days.size() < baseline_days) return;
  const std::vector<Member> members = members_in(days.first(baseline_days), measures);
  if (members.size() < fewest_in_overall) return;
  for (Entry& day : days) {
    std::vector<double> scores;
    for (const auto& [measure, centre, scale] : members) {
      const double value = day.values[measure];
      if (!is_missing(value)) scores.push_back(std::clamp((value - centre) / scale, -most_sds, most_sds));
    }
    if (3 * scores.size() >= 2 * members.size()) day.values[overall] = mean(scores);
  }
}

}  // namespace inkling::tracking
