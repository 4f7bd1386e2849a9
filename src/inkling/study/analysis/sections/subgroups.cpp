#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "inkling/evaluation/class_metrics.hpp"
#include "inkling/evaluation/error_metrics.hpp"
#include "inkling/evaluation/headline.hpp"
#include "inkling/study/analysis/groups.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

constexpr double fewest_in_subgroup_class = 3;
constexpr std::size_t fewest_in_subgroup = 8;

struct Subgroup {
  std::string name;
  std::vector<bool> units;
};

/// A subgroup for each label or each of a few codes; other numbers are cut at their median.
std::vector<Subgroup> subgroups_by(const Variable& variable, const Units& units) {
  const People of_units{.rows = units.rows};
  const bool labelled = !variable.levels.empty();
  const std::vector<double> values = labelled ? of_units.labels(variable.values) : of_units.numbers(variable.values);
  const std::vector<double> known = present(values);
  const std::set<double> distinct(known.begin(), known.end());

  std::vector<Subgroup> subgroups;
  const auto add = [&](std::string name, const auto& belongs) {
    Subgroup subgroup{std::move(name)};
    for (const double value : values) subgroup.units.push_back(belongs(value));
    subgroups.push_back(std::move(subgroup));
  };
  if (distinct.size() < 2 || variable.levels.size() > most_levels_shown) return subgroups;
  if (labelled || distinct.size() <= 4) {
    for (const double code : distinct) {
      add(labelled ? variable.levels[static_cast<std::size_t>(code)] : fmt::format("{:g}", code),
          [&](double value) { return value == code; });
    }
    return subgroups;
  }
  const double cut = std::min(median(known), *std::next(distinct.rbegin()));
  add(fmt::format("{:g} or less", cut), [&](double value) { return value <= cut; });
  add(fmt::format("over {:g}", cut), [&](double value) { return value > cut; });
  return subgroups;
}

Json subgroup_json(const Evaluation& evaluation) {
  const Outcome& outcome = evaluation.units.outcome;
  const std::size_t people = people_scored(evaluation);
  if (people < fewest_in_subgroup ||
      (outcome.has_classes() && class_sizes(evaluation).minCoeff() < fewest_in_subgroup_class)) {
    return {{"participants", people}, {"not_run", outcome.has_classes() ? "too few of a class" : "too few people"}};
  }
  Json json = headline_json(evaluation);
  if (outcome.binary()) {
    json["sensitivity"] = recall_of(evaluation, 1);
    json["specificity"] = recall_of(evaluation, 0);
  }
  if (!outcome.has_classes() && outcome.names.size() == 1) json["mae"] = absolute_error_of(evaluation, 0);
  return json;
}

}  // namespace

void add_subgroups(Json& results, const Trial& trial) {
  Json rows = Json::array();
  for (const Variable* variable : covariates_of(trial.cohort)) {
    for (const Subgroup& subgroup : subgroups_by(*variable, trial.headline.units)) {
      rows.push_back({{"name", fmt::format("{}: {}", variable->name, subgroup.name)}});
      rows.back().update(subgroup_json(restrict_to(trial.headline, subgroup.units)));
    }
  }
  results["subgroups"] = std::move(rows);
}

}  // namespace inkling
