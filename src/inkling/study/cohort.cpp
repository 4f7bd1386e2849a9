#include "inkling/study/cohort.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inkling/base/text.hpp"
#include "inkling/study/gathering.hpp"

namespace inkling {
namespace {

void warn_of_near_misses(Gathering& gathering, Progress& progress) {
  constexpr std::size_t shown = 5;
  const std::size_t count = gathering.near_misses.size();
  if (count == 0) return;
  for (std::size_t i = 0; i < std::min(count, shown); ++i) progress.warn(gathering.near_misses[i]);
  if (count > shown) progress.warn(fmt::format("`inkling check` lists {} more such ids.", count - shown));
  gathering.cohort.warnings.push_back(
      fmt::format("{} spelt almost like another, and may be the same person's. `inkling check` lists them.",
                  count_of(count, "id is", "ids are")));
}

}  // namespace

std::string summarise(const std::vector<Exclusion>& exclusions) {
  std::map<std::string, std::size_t> counts;
  for (const Exclusion& exclusion : exclusions) ++counts[exclusion.reason];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [reason, count] : counts)
    parts.push_back(fmt::format("{} ({})", reason, count_of(count, "person", "people")));
  return fmt::format("{}", fmt::join(parts, "; "));
}

void add_outcome(const Study& study, Gathering& gathering) {
  Cohort& cohort = gathering.cohort;
  if (cohort.table.keys.empty()) {
    throw DataError(
        fmt::format("nobody is left to analyse: {}. {}", summarise(cohort.exclusions),
                    gathering.near_misses.empty() ? "`inkling check` names them." : gathering.near_misses[0]));
  }
  const OutcomeColumns columns(study);
  cohort.outcome = columns.code(gathering.outcome_rows, cohort.warnings);
  cohort.outcome_column = columns.name();
}

Cohort gather_labelled(const Study& study, const Request& request, Progress& progress) {
  Gathering gathering = gather(study, request, {.labelled = true}, progress);
  warn_of_near_misses(gathering, progress);
  add_outcome(study, gathering);
  return std::move(gathering.cohort);
}

Cohort gather_everyone(const Study& study, const Request& request, Progress& progress) {
  return gather_everyone(study, request, {}, progress);
}

Cohort gather_everyone(const Study& study, const Request& request, const MeasureElsewhere& elsewhere,
                       Progress& progress) {
  Gathering gathering = gather(study, request, {.elsewhere = elsewhere}, progress);
  warn_of_near_misses(gathering, progress);
  return std::move(gathering.cohort);
}

}  // namespace inkling
