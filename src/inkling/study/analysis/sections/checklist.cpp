#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

std::string or_else(const std::vector<std::string>& items, std::string_view opening, std::string_view otherwise) {
  return items.empty() ? std::string(otherwise) : fmt::format("{} {}.", opening, list_of(items));
}

std::string missing_text(const Analysis& analysis) {
  const Matrix& values = analysis.data.predictors.values;
  const auto empty = static_cast<std::size_t>(values.array().isNaN().count());
  if (empty == 0) return "No predictor value was missing.";
  return fmt::format("{} of {} were missing. They were handled within each training set, by the steps of item 12c.",
                     count_of(empty, "value"), fmt::group_digits(values.size()));
}

}  // namespace

/// The items of TRIPOD+AI (Collins et al. 2024, BMJ 385:e078378) that a run can answer.
Json checklist_json(const Analysis& analysis, const Findings& findings, const Methods& methods) {
  std::vector<std::string> dropped;
  for (const Holdings& held : analysis.cohort.table.holdings) {
    for (const auto& [reason, count] : held.quality.dropped) dropped.push_back(fmt::format("{} ({})", reason, count));
  }
  std::vector<std::string> reasons;
  reasons.reserve(findings.flow.excluded.size());
  for (const auto& [reason, count] : findings.flow.excluded) reasons.push_back(fmt::format("{} ({})", reason, count));
  const std::string excluded = or_else(reasons, "Left out:", "Nobody was left out.");
  std::vector<std::string> subgroups;
  subgroups.reserve(findings.subgroups.size());
  for (const SubgroupResult& one : findings.subgroups)
    subgroups.push_back(fmt::format("{} (n = {})", one.name, one.participants));

  Json items = Json::array();
  const auto add = [&](const char* item, const char* topic, const std::string& answer) {
    items.push_back({{"item", item}, {"topic", topic}, {"answer", answer}});
  };
  if (!analysis.study.spec.credit.empty()) add("5a", "Source of data", analysis.study.spec.credit);
  add("7", "Data preparation", or_else(dropped, "Records set aside while reading:", "No records were set aside."));
  add("8a", "Outcome", methods.outcome);
  add("9b", "Predictors", methods.predictors);
  add("11", "Missing data", missing_text(analysis));
  add("12a", "Use of the data", methods.validation);
  add("12c", "Model and its building", methods.model);
  add("12e", "Performance measures", methods.interval + " " + methods.tests);
  if (analysis.data.outcome.has_classes()) {
    add("13", "Class imbalance",
        "Folds were stratified. Any class weights are named under item 12c, and probabilities "
        "were recalibrated to this study's share of each class.");
  }
  add("14", "Fairness",
      or_else(subgroups, "Performance is reported for", "Not assessed: the study has no covariates."));
  add("15", "Model output", methods.calibration);
  add("18f", "Code", methods.software + " The resolved settings and a hash of the input are in results.json.");
  add("20a", "Flow of participants", methods.participants + " " + excluded);
  add("20b", "Characteristics", "See the cohort table.");
  add("22", "Model specification", "The model fitted to everyone is model.inkling; 'inkling score' applies it.");
  add("23a", "Performance", findings.test.summary + (findings.external ? " " + findings.external->summary : ""));
  return items;
}

}  // namespace inkling
