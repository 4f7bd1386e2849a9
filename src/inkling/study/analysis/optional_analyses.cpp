#include <algorithm>

#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

struct OptionalAnalysis {
  std::string name;
  void (*add)(Json&, const Trial&);
};

const std::vector<OptionalAnalysis> analysis_table{
    {"shap", add_shap},
    {"selection", add_selection},
    {"correlations", add_correlations},
    {"synthetic_rows", add_synthetic_rows},
};

}  // namespace

std::vector<std::string> optional_analyses() {
  std::vector<std::string> names(analysis_table.size());
  std::ranges::transform(analysis_table, names.begin(), &OptionalAnalysis::name);
  return names;
}

void add_optional_analyses(Json& results, const Trial& trial) {
  for (const auto& [name, add] : analysis_table) {
    if (std::ranges::count(trial.recipe.analyses, name) > 0) add(results, trial);
  }
}

}  // namespace inkling
