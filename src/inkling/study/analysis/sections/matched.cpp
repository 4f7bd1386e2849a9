#include <fmt/format.h>

#include "inkling/evaluation/matching.hpp"
#include "inkling/study/analysis/groups.hpp"
#include "inkling/study/analysis/sections.hpp"
#include "inkling/study/cohort/inputs.hpp"

namespace inkling {
namespace {

constexpr double caliper_in_sds = 0.2;

/// The covariate's mean in each class, which shows how close the match is.
Json group_means(const Dataset& data, Values by_row) {
  const People people = people_of(data);
  Json means = Json::array();
  for (const std::vector<double>& group : people.by_group(people.numbers(by_row))) means.push_back(mean(group));
  return means;
}

}  // namespace

std::optional<MatchedResult> match_subsample(const Analysis& analysis) {
  const std::string& name = analysis.options.match.empty() ? analysis.recipe.match : analysis.options.match;
  if (name.empty()) return std::nullopt;
  const auto skip = [&](std::string_view why) {
    analysis.progress.note(fmt::format("No subsample was matched on '{}': {}.", name, why));
  };
  const Variable* variable = find_variable(analysis.cohort, name);
  if (!variable) {
    skip("the study has no such column");
    return std::nullopt;
  }
  if (!analysis.data.outcome.binary()) {
    skip("matching needs an outcome with two classes");
    return std::nullopt;
  }

  const bool numeric = variable->levels.empty();
  const double caliper =
      numeric ? caliper_in_sds * standard_deviation(people_of(analysis.data).numbers(variable->values)) : 0;
  const Indices rows = matched_rows(analysis.data, variable->values, caliper, analysis.random.fork("matching"));
  const Dataset subsample = analysis.data.take_rows(rows);
  if (!has_enough_people(subsample, analysis.protocol)) {
    skip("too few people have a close match");
    return std::nullopt;
  }

  Json matched{{"covariate", variable->name}, {"caliper", caliper}, {"models", Json::array()}};
  if (numeric) {
    matched["means_before"] = group_means(analysis.data, variable->values);
    matched["means_after"] = group_means(subsample, pick(variable->values, rows));
  }
  Analysis own = analysis.within(rows, subsample.outcome);
  const Detail detail = own.protocol.threshold ? Detail::scores : Detail::calibrated;
  own.headline = own.evaluate(own.step(), own.data, detail, "Matched subsample");
  matched["models"] = compare_models(own).table;
  for (Json& model : matched["models"]) model.erase("curves");
  Progress silent;
  matched["cohort"] = cohort_json(take_rows(analysis.cohort, rows), silent);
  return MatchedResult{variable->name, std::move(matched)};
}

}  // namespace inkling
