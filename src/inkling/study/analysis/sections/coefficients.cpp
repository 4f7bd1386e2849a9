#include <algorithm>
#include <cmath>

#include "inkling/study/analysis/sections.hpp"

namespace inkling {

Json coefficients_json(const Analysis& analysis) {
  Json rows;
  int model = 0;
  for (std::vector<Slope>& slopes :
       analysis.final_model.fitted->slopes(analysis.data.predictors.take_rows(Indices{0}))) {
    // A rare word could say who used it.
    std::erase_if(slopes, [](const Slope& slope) { return slope.column.block == "words"; });
    std::ranges::stable_sort(slopes, std::greater{}, [](const Slope& slope) { return std::abs(slope.value); });
    model += slopes.empty() ? 0 : 1;
    for (Slope& slope : slopes) {
      // They are motor scores only on the network's own kind of keyboard, which its section says.
      if (slope.column.block == "motor") slope.column.name = "an output of the motor network";
      rows.push_back({{"model", model},
                      {"output", slope.output},
                      {"name", slope.column.name},
                      {"set", slope.column.block},
                      {"coefficient", slope.value}});
    }
  }
  return rows;
}

}  // namespace inkling
