#include <algorithm>

#include <fmt/format.h>

#include "inkling/stats/tests.hpp"
#include "inkling/study/analysis/groups.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

Json describe_labels(const People& people, const Variable& variable) {
  const std::vector<double> labels = people.labels(variable.values);
  Matrix counts = Matrix::Zero(std::ssize(variable.levels), std::ssize(people.group_names));
  std::vector<std::vector<double>> outcome_by_label(variable.levels.size());
  for (std::size_t person = 0; person < labels.size(); ++person) {
    if (is_missing(labels[person])) continue;
    const auto level = static_cast<Index>(labels[person]);
    counts(level, people.groups[person]) += 1;
    if (!people.levels.empty()) outcome_by_label[level].push_back(people.levels[person]);
  }
  Json json{{"missing", labels.size() - present(labels).size()},
            {"p_value", people.levels.empty() ? count_test(counts) : rank_test(outcome_by_label)},
            {"levels", Json::array()}};
  for (Index level = 0; level < counts.rows() && variable.levels.size() <= most_levels_shown; ++level) {
    if (counts.row(level).sum() == 0) continue;
    json["levels"].push_back({{"name", variable.levels[level]},
                              {"counts", std::vector<double>(counts.row(level).begin(), counts.row(level).end())}});
  }
  return json;
}

Json named(const std::string& name, const Json& description) {
  Json json{{"name", name}};
  json.update(description);
  return json;
}

/// Each row holds its person's total, so that a person's mean is that total.
std::vector<double> person_totals(const People& people, const std::vector<double>& amounts) {
  std::vector<double> totals(amounts.size());
  for (const Indices& rows : people.rows) {
    const double total = mean_over(amounts, rows) * static_cast<double>(rows.size());
    for (const Index row : rows) totals[row] = total > 0 ? total : missing;
  }
  return totals;
}

}  // namespace

void add_cohort_table(Json& results, const Trial& trial) {
  const People people = people_of(trial.data);
  Json variables = Json::array();
  const Outcome& outcome = trial.data.outcome;
  for (Index target = 0; target < std::ssize(outcome.names) && !outcome.has_classes(); ++target) {
    variables.push_back(named(outcome.names[target], describe_number(people, view(outcome.values, target))));
    variables.back().erase("p_value");
  }
  for (const Variable* variable : covariates_of(trial.cohort)) {
    variables.push_back(named(variable->name, variable->levels.empty() ? describe_number(people, variable->values)
                                                                       : describe_labels(people, *variable)));
  }
  for (const Holdings& holdings : trial.cohort.table.holdings) {
    const std::vector<double> totals = person_totals(people, holdings.amounts);
    if (!(standard_deviation(totals) > 0)) continue;
    variables.push_back(named(fmt::format("{}s recorded", holdings.unit), describe_number(people, totals)));
    const double p_value = number_in(variables.back()["p_value"]);
    if (p_value < 0.05) {
      add_warning(results, trial,
                  fmt::format("The number of {}s recorded goes with the outcome (p = {:.2g}), so any measure that "
                              "depends on length will too. Compare the result with the baseline that knows only the "
                              "amount of data.",
                              holdings.unit, p_value));
    }
  }
  add_q_values(variables);

  Json& cohort = results["cohort"];
  for (Index group = 0; group < std::ssize(people.group_names); ++group) {
    cohort["groups"].push_back(
        {{"name", people.group_names[group]}, {"participants", std::ranges::count(people.groups, group)}});
  }
  cohort["variables"] = std::move(variables);
}

}  // namespace inkling
