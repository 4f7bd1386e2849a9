#include "inkling/study/features/features.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/study/modalities.hpp"

namespace inkling {
namespace {

void warn_of_losses(const Holdings& held, Progress& progress) {
  std::vector<std::string> dropped;
  dropped.reserve(held.quality.dropped.size());
  for (const auto& [reason, count] : held.quality.dropped) {
    dropped.push_back(fmt::format("{} ({})", reason, fmt::group_digits(count)));
  }
  if (!dropped.empty()) progress.warn(fmt::format("set aside from the {} data: {}.", held.kind, list_of(dropped)));
  for (const std::string& warning : held.quality.warnings) progress.warn(warning);
}

}  // namespace

std::string measure_features(const Study& study, const Request& request, Progress& progress,
                             const MeasureElsewhere& elsewhere) {
  const Cohort cohort = gather_everyone(study, request, elsewhere, progress);
  const std::vector<std::string> kinds = kinds_in(study);
  for (const std::string& set : request.sets) {
    if (const std::string kind = kind_of_set(set); std::ranges::count(kinds, kind) == 0) {
      progress.warn(fmt::format("there are no {} data for the set {}.", kind, set));
    }
  }
  for (const Holdings& held : cohort.table.holdings) warn_of_losses(held, progress);
  if (cohort.table.keys.empty()) {
    throw DataError(fmt::format("there is nothing to measure: {}.", cohort.exclusions.empty()
                                                                        ? "the files hold no usable data"
                                                                        : summarise(cohort.exclusions)));
  }
  if (!cohort.exclusions.empty()) progress.warn(fmt::format("without a row: {}.", summarise(cohort.exclusions)));
  return features_csv(cohort.table);
}

}  // namespace inkling
