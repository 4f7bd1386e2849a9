#include "inkling/evaluation/drivers.hpp"

#include <ranges>

#include "inkling/study/analysis/sections.hpp"

namespace inkling {

Json drivers_json(const Analysis& analysis) {
  constexpr int drivers_shown = 15;
  analysis.progress.begin("Explaining scores", 0);
  const std::vector<Driver> drivers =
      score_drivers(analysis.step(), analysis.data, analysis.plan, analysis.fit_stream());
  Json rows = Json::array();
  for (const Driver& driver : drivers | std::views::take(drivers_shown)) {
    rows.push_back({{"name", driver.column.name},
                    {"set", driver.column.block},
                    {"effect", driver.effect},
                    {"direction", driver.direction}});
  }
  return rows;
}

}  // namespace inkling
