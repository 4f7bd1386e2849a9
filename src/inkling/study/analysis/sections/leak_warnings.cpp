#include <set>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/evaluation/leaks.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

void warn_of_giveaways(Json& results, const Trial& trial) {
  constexpr std::size_t most_named = 5;
  std::vector<std::string> names;
  const Indices columns = giveaway_columns(trial.data);
  for (const Index column : columns) {
    if (names.size() < most_named) names.push_back(fmt::format("'{}'", trial.data.predictors.columns[column].name));
  }
  if (columns.empty()) return;
  if (columns.size() > most_named) names.push_back(fmt::format("{} more", columns.size() - most_named));
  add_warning(results, trial,
              fmt::format("The outcome is all but given away by {}. If that is part of the diagnosis, or follows from "
                          "it, the result is not valid: leave it out (--ignore for a table) and run again.",
                          list_of(names)));
}

void warn_of_copies(Json& results, const Trial& trial) {
  if (trial.protocol.twins.empty()) return;
  add_warning(results, trial,
              fmt::format("Participants have the same data: {} a copy of someone else's. Each was kept in the same "
                          "fold as the original, but check for a file saved under two ids.",
                          count_of(trial.protocol.twins.size(), "person has", "people have")));
  const FeatureTable& table = trial.cohort.table;
  std::set<std::pair<std::string, std::string>> pairs;
  for (const auto& [a, b] : copied_rows(table.predictors)) {
    pairs.emplace(table.keys[a].participant, table.keys[b].participant);
  }
  for (const auto& [a, b] : pairs) trial.progress.warn(fmt::format("'{}' and '{}' have the same data.", a, b));
}

}  // namespace

void add_leak_warnings(Json& results, const Trial& trial) {
  warn_of_giveaways(results, trial);
  warn_of_copies(results, trial);
}

}  // namespace inkling
