#include "inkling/study/cohort/cohort.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inkling/base/text.hpp"
#include "inkling/study/cohort/census.hpp"

namespace inkling {
namespace {

void warn_of_near_misses(const Census& census, Progress& progress) {
  constexpr std::size_t shown = 5;
  const std::size_t count = census.near_misses.size();
  if (count == 0) return;
  for (std::size_t i = 0; i < std::min(count, shown); ++i) progress.warn(census.near_misses[i]);
  if (count > shown) progress.warn(fmt::format("`inkling check` lists {} more such ids.", count - shown));
  progress.note(fmt::format("{} spelt almost like another, and may be the same person's. `inkling check` lists them.",
                            count_of(count, "id is", "ids are")));
}

}  // namespace

std::optional<std::size_t> Holdings::marked(const std::string& note) const {
  const std::vector<double>& values = notes.at(note);
  const bool has_unit = note.ends_with(')');
  if (has_unit || std::ranges::any_of(values, [](double value) { return value != 0 && value != 1; }))
    return std::nullopt;
  return std::ranges::count(values, 1);
}

std::string summarise(const std::vector<Exclusion>& exclusions) {
  std::map<std::string, std::size_t> counts;
  for (const Exclusion& exclusion : exclusions) ++counts[exclusion.reason];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [reason, count] : counts)
    parts.push_back(fmt::format("{} ({})", reason, count_of(count, "person", "people")));
  return fmt::format("{}", fmt::join(parts, "; "));
}

void note_set_aside(const FeatureTable& table, Progress& progress) {
  for (const Holdings& held : table.holdings) {
    std::vector<std::string> dropped;
    dropped.reserve(held.quality.dropped.size());
    for (const auto& [reason, count] : held.quality.dropped) {
      dropped.push_back(fmt::format("{} ({})", reason, fmt::group_digits(count)));
    }
    if (!dropped.empty()) progress.note(fmt::format("Set aside from the {} data: {}.", held.kind, list_of(dropped)));
  }
}

void add_outcome(const Study& study, Census& census, Progress& progress) {
  const OutcomeColumns columns(study.sheet, study.spec.outcome);
  const std::string too_late = columns.advice_if_late();
  Cohort& cohort = census.cohort;
  if (cohort.table.keys.empty()) {
    const std::string advice = census.near_misses.empty() ? "`inkling check` names them." : census.near_misses[0];
    throw DataError(fmt::format("nobody is left to analyse: {}. {}", summarise(cohort.exclusions),
                                !too_late.empty() ? too_late : advice));
  }
  if (!too_late.empty()) progress.note(too_late);
  CodedOutcome coded = columns.code(census.visits, progress);
  cohort.outcome = std::move(coded.outcome);
  cohort.class_labels = std::move(coded.labels);
  cohort.outcome_column = columns.name();
}

Cohort gather_labelled(const Study& study, const Request& request, Progress& progress) {
  Census census = take_census(study, request, {.labelled = true}, progress);
  warn_of_near_misses(census, progress);
  add_outcome(study, census, progress);
  return std::move(census.cohort);
}

Cohort gather_everyone(const Study& study, const Request& request, Progress& progress) {
  return gather_everyone(study, request, {}, progress);
}

Cohort gather_everyone(const Study& study, const Request& request, const MeasureElsewhere& elsewhere,
                       Progress& progress) {
  Census census = take_census(study, request, {.elsewhere = elsewhere}, progress);
  warn_of_near_misses(census, progress);
  return std::move(census.cohort);
}

}  // namespace inkling
