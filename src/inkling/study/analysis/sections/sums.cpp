#include "inkling/learn/transforms/columns.hpp"
#include "inkling/study/analysis/groups.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {

Json sums_json(const Analysis& analysis) {
  const Predictors& measures = analysis.data.predictors;
  const People people = people_of(analysis.data);
  Json rows;
  for (const auto& [name, patterns] : analysis.recipe.sums) {
    const Indices columns = ColumnFilter{.names = patterns}.matching(measures.columns);
    if (columns.empty()) continue;
    const Vector sums = measures.take_columns(columns).values.rowwise().sum();
    rows.push_back({{"name", name}, {"measures", columns.size()}});
    rows.back().update(describe_number(people, view(sums)).json());
  }
  add_q_values(rows);
  return rows;
}

}  // namespace inkling
