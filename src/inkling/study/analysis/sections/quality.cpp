#include <algorithm>

#include "inkling/study/analysis/groups.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

double missing_share(const Predictors& predictors, const Holdings& holdings) {
  double cells = 0;
  double empty = 0;
  for (Index column = 0; column < predictors.values.cols(); ++column) {
    if (predictors.columns[column].kind != holdings.kind) continue;
    for (Index row = 0; row < predictors.rows(); ++row) {
      if (holdings.amounts[row] == 0) continue;
      ++cells;
      if (is_missing(predictors.values(row, column))) ++empty;
    }
  }
  return ratio(empty, cells);
}

}  // namespace

Json quality_json(const Analysis& analysis) {
  const People people{.rows = rows_by_participant(analysis.data.predictors.participants)};
  Json kinds = Json::array();
  for (const Holdings& holdings : analysis.cohort.table.holdings) {
    const std::vector<double> amounts = people.numbers(holdings.amounts);
    Json kind{{"kind", holdings.kind},
              {"unit", holdings.unit},
              {"files", holdings.files},
              {"recordings", holdings.recordings},
              {"participants", std::ranges::count_if(amounts, [](double amount) { return amount > 0; })},
              {"amount", mean(holdings.amounts) * static_cast<double>(holdings.amounts.size())},
              {"missing_share", missing_share(analysis.data.predictors, holdings)},
              {"dropped", Json::array()},
              {"notes", Json::array()},
              {"warnings", holdings.quality.warnings}};
    for (const auto& [reason, count] : holdings.quality.dropped) {
      kind["dropped"].push_back({{"reason", reason}, {"count", count}});
    }
    for (const auto& [name, values] : holdings.notes) {
      kind["notes"].push_back(
          {{"name", name}, {"least", quantile(values, 0)}, {"median", median(values)}, {"most", quantile(values, 1)}});
      if (const auto count = holdings.marked(name))
        kind["notes"].back()["share"] = static_cast<double>(*count) / static_cast<double>(holdings.recordings);
    }
    kinds.push_back(std::move(kind));
  }
  return kinds;
}

}  // namespace inkling
