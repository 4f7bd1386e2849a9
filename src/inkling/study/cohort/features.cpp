#include "inkling/study/cohort/features.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/study/spec/modalities.hpp"

namespace inkling {

std::string measure_features(const Study& study, const Request& request, Progress& progress,
                             const MeasureElsewhere& elsewhere) {
  const Cohort cohort = gather_everyone(study, request, elsewhere, progress);
  const std::vector<std::string> kinds = kinds_in(study);
  for (const std::string& set : request.sets) {
    if (const std::string kind = kind_of_set(set); std::ranges::count(kinds, kind) == 0) {
      progress.warn(fmt::format("there are no {} data for the set {}.", kind, set));
    }
  }
  note_set_aside(cohort.table, progress);
  if (cohort.table.keys.empty()) {
    throw DataError(fmt::format("there is nothing to measure: {}.", cohort.exclusions.empty()
                                                                        ? "the files hold no usable data"
                                                                        : summarise(cohort.exclusions)));
  }
  if (!cohort.exclusions.empty()) progress.warn(fmt::format("without a row: {}.", summarise(cohort.exclusions)));
  return features_csv(cohort.table);
}

}  // namespace inkling
