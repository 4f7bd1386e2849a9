#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {

void add_flow(Json& results, const Trial& trial) {
  std::map<std::string, std::size_t> counts;
  for (const Exclusion& exclusion : trial.cohort.exclusions) ++counts[exclusion.reason];
  std::vector<std::pair<std::string, std::size_t>> reasons(counts.begin(), counts.end());
  std::ranges::stable_sort(reasons, std::greater{}, [](const auto& reason) { return reason.second; });

  const std::size_t included = rows_by_participant(trial.data.predictors.participants).size();
  Json flow{{"found", included + trial.cohort.exclusions.size()},
            {"included", included},
            {"rows", trial.data.rows()},
            {"row_unit", unit_name(trial.cohort.table.unit)},
            {"excluded", Json::array()}};
  for (const auto& [reason, count] : reasons) flow["excluded"].push_back({{"reason", reason}, {"participants", count}});
  results["flow"] = std::move(flow);

  const std::size_t folds = trial.plan.front().size();
  if (trial.protocol.kind == Protocol::Kind::folds && folds < trial.protocol.folds) {
    add_warning(results, trial,
                fmt::format("There are too few people for {} folds, so {} were used.", trial.protocol.folds, folds));
  }
}

}  // namespace inkling
