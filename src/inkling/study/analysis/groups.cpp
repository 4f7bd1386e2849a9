#include "inkling/study/analysis/groups.hpp"

#include <algorithm>
#include <ranges>

#include "inkling/base/missing.hpp"
#include "inkling/stats/correlation.hpp"
#include "inkling/stats/metrics.hpp"
#include "inkling/stats/tests.hpp"
#include "inkling/study/cohort/inputs.hpp"

namespace inkling {

std::vector<double> People::numbers(std::span<const double> by_row) const {
  return Units{.rows = rows}.average(by_row);
}

std::vector<double> People::labels(std::span<const double> by_row) const {
  std::vector<double> firsts;
  for (const Indices& own : rows) {
    const std::vector<double> known = present(pick(by_row, own));
    firsts.push_back(known.empty() ? missing : known.front());
  }
  return firsts;
}

std::vector<std::vector<double>> People::by_group(const std::vector<double>& by_person) const {
  std::vector<std::vector<double>> values(group_names.size());
  for (std::size_t person = 0; person < rows.size(); ++person) {
    if (!is_missing(by_person[person])) values[groups[person]].push_back(by_person[person]);
  }
  return values;
}

std::vector<double> People::once_each(std::vector<double> by_person) const {
  for (std::size_t person = 0; person < rows.size(); ++person) {
    if (!tested[person]) by_person[person] = missing;
  }
  return by_person;
}

People people_of(const Dataset& data) {
  const bool classes = data.outcome.has_classes();
  People people{.group_names = classes ? data.outcome.names : std::vector<std::string>{"Everyone"}};
  std::vector<int> tested_in(people.group_names.size());
  for (const Indices& rows : rows_by_participant(data.predictors.participants)) {
    std::map<Index, Indices> by_class;
    for (const Index row : rows) by_class[classes ? data.outcome.class_of(row) : 0].push_back(row);
    const Index emptiest =
        std::ranges::min(by_class | std::views::keys, {}, [&](Index group) { return tested_in[group]; });
    ++tested_in[emptiest];
    for (auto& [group, own] : by_class) {
      people.rows.push_back(std::move(own));
      people.groups.push_back(group);
      people.tested.push_back(group == emptiest);
    }
  }
  if (!classes) people.levels = people.numbers(view(data.outcome.values, 0));
  return people;
}

Json NumberSummary::json() const {
  Json json{{"missing", absent}, {"effect", effect}, {"p_value", p_value}};
  for (const std::vector<double>& group : groups) {
    json["groups"].push_back({{"participants", group.size()},
                              {"mean", mean(group)},
                              {"sd", standard_deviation(group)},
                              {"quartiles", {quantile(group, 0.25), median(group), quantile(group, 0.75)}}});
  }
  return json;
}

NumberSummary describe_number(const People& people, std::span<const double> by_row) {
  const std::vector<double> values = people.numbers(by_row);
  NumberSummary summary{.groups = people.by_group(values),
                        .absent = values.size() - present(values).size(),
                        .p_value = rank_test(people.by_group(people.once_each(values)))};
  if (summary.groups.size() == 2) {
    const std::vector<double> truth(people.groups.begin(), people.groups.end());
    summary.effect = auc(truth, ranks(values), std::vector<double>(truth.size(), 1));
  }
  if (!people.levels.empty()) {
    double pairs = 0;
    for (std::size_t i = 0; i < values.size(); ++i) pairs += is_missing(values[i] + people.levels[i]) ? 0 : 1;
    summary.effect = spearman(values, people.levels);
    summary.p_value = correlation_test(summary.effect, pairs);
  }
  return summary;
}

std::vector<const Variable*> covariates_of(const Cohort& cohort) {
  std::vector<const Variable*> covariates;
  for (const std::string& name : cohort.covariates) {
    const Variable& variable = variable_named(cohort, name);
    const bool is_target = std::ranges::count(cohort.outcome.names, name) > 0;
    if (!is_target && !present(variable.values).empty()) covariates.push_back(&variable);
  }
  return covariates;
}

}  // namespace inkling
