#include "inkling/study/analysis/groups.hpp"

#include <algorithm>

#include "inkling/base/missing.hpp"
#include "inkling/stats/correlation.hpp"
#include "inkling/stats/metrics.hpp"
#include "inkling/stats/tests.hpp"
#include "inkling/study/analysis/inputs.hpp"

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

People people_of(const Dataset& data) {
  const bool classes = data.outcome.has_classes();
  People people{.rows = rows_by_participant(data.predictors.participants),
                .group_names = classes ? data.outcome.names : std::vector<std::string>{"Everyone"}};
  for (const Indices& rows : people.rows) people.groups.push_back(classes ? data.outcome.class_of(rows.front()) : 0);
  if (!classes) people.levels = people.numbers(view(data.outcome.values, 0));
  return people;
}

Json describe_number(const People& people, std::span<const double> by_row) {
  const std::vector<double> values = people.numbers(by_row);
  const auto groups = people.by_group(values);
  Json json{{"missing", values.size() - present(values).size()}, {"effect", missing}, {"p_value", rank_test(groups)}};
  for (const std::vector<double>& group : groups) {
    json["groups"].push_back({{"participants", group.size()},
                              {"mean", mean(group)},
                              {"sd", standard_deviation(group)},
                              {"quartiles", {quantile(group, 0.25), median(group), quantile(group, 0.75)}}});
  }
  if (groups.size() == 2) {
    const std::vector<double> truth(people.groups.begin(), people.groups.end());
    json["effect"] = auc(truth, ranks(values), std::vector<double>(truth.size(), 1));
  }
  if (!people.levels.empty()) {
    double pairs = 0;
    for (std::size_t i = 0; i < values.size(); ++i) pairs += is_missing(values[i] + people.levels[i]) ? 0 : 1;
    const double r = spearman(values, people.levels);
    json["effect"] = r;
    json["p_value"] = correlation_test(r, pairs);
  }
  return json;
}

std::vector<const Variable*> covariates_of(const Cohort& cohort) {
  std::vector<std::string> names = cohort.covariates;
  names.insert(names.end(), {"age", "sex", "gender", "site"});
  std::vector<const Variable*> covariates;
  for (const std::string& name : names) {
    const Variable* variable = find_variable(cohort, name);
    if (!variable || std::ranges::count(covariates, variable) > 0 || present(variable->values).empty()) continue;
    const bool is_outcome = variable == find_variable(cohort, cohort.outcome_column) ||
                            std::ranges::count(cohort.outcome.names, variable->name) > 0;
    if (!is_outcome) covariates.push_back(variable);
  }
  return covariates;
}

}  // namespace inkling
