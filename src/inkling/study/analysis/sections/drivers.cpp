#include "inkling/evaluation/drivers.hpp"

#include <ranges>

#include "inkling/study/analysis/sections.hpp"

namespace inkling {

void add_drivers(Json& results, const Trial& trial) {
  constexpr int drivers_shown = 15;
  trial.progress.begin("Explaining scores", 0);
  const std::vector<Driver> drivers = score_drivers(trial.step(), trial.data, trial.plan, trial.fit_stream());
  Json rows = Json::array();
  for (const Driver& driver : drivers | std::views::take(drivers_shown)) {
    rows.push_back({{"name", driver.column.name},
                    {"set", driver.column.block},
                    {"effect", driver.effect},
                    {"direction", driver.direction}});
  }
  results["drivers"] = std::move(rows);
}

}  // namespace inkling
