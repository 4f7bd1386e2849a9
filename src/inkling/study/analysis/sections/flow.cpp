#include <algorithm>
#include <map>
#include <set>

#include "inkling/study/analysis/sections.hpp"

namespace inkling {

Flow flow_of(const Analysis& analysis) {
  const Cohort& cohort = analysis.cohort;
  std::set<std::string> ids;
  for (const RowKey& key : cohort.table.keys) ids.insert(key.participant);
  Flow flow{.found = ids.size() + cohort.exclusions.size(),
            .included = rows_by_participant(analysis.data.predictors.participants).size()};

  std::map<std::string, std::size_t> counts;
  for (const Exclusion& exclusion : cohort.exclusions) ++counts[exclusion.reason];
  if (flow.included < ids.size())
    counts["counted as one with the person whose data they share"] = ids.size() - flow.included;
  flow.excluded = {counts.begin(), counts.end()};
  std::ranges::stable_sort(flow.excluded, std::greater{}, [](const auto& reason) { return reason.second; });
  return flow;
}

}  // namespace inkling
