#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

/// For each row of a table in the results, `pattern` filled with two of its values.
std::vector<std::string> row_texts(const Json& rows, std::string_view pattern, const char* text, const char* count) {
  std::vector<std::string> texts;
  for (const Json& row : rows) {
    texts.push_back(fmt::format(fmt::runtime(pattern), row[text].get<std::string>(), row[count].get<std::size_t>()));
  }
  return texts;
}

std::string or_else(const std::vector<std::string>& items, std::string_view opening, std::string_view otherwise) {
  return items.empty() ? std::string(otherwise) : fmt::format("{} {}.", opening, list_of(items));
}

std::string outcome_text(const Trial& trial) {
  const Outcome& outcome = trial.data.outcome;
  if (!outcome.has_classes()) return fmt::format("The outcome was numeric: {}.", list_of(outcome.names));
  return fmt::format("The outcome was the column '{}', with the classes {}{}.", trial.cohort.outcome_column,
                     list_of(outcome.names), outcome.binary() ? fmt::format(" ({} positive)", outcome.names[1]) : "");
}

std::string missing_text(const Trial& trial) {
  const Matrix& values = trial.data.predictors.values;
  const auto empty = static_cast<std::size_t>(values.array().isNaN().count());
  if (empty == 0) return "No predictor value was missing.";
  return fmt::format("{} of {} were missing. They were handled within each training set, by the steps of item 12c.",
                     count_of(empty, "value"), fmt::group_digits(values.size()));
}

}  // namespace

/// The items of TRIPOD+AI (Collins et al. 2024, BMJ 385:e078378) that a run can answer.
void add_checklist(Json& results, const Trial& trial) {
  const auto part = [&](const char* name) { return results["methods"]["parts"][name].get<std::string>(); };
  std::vector<std::string> dropped;
  for (const Json& kind : results["quality"]) {
    for (std::string& text : row_texts(kind["dropped"], "{} ({})", "reason", "count"))
      dropped.push_back(std::move(text));
  }
  const std::string excluded = or_else(row_texts(results["flow"]["excluded"], "{} ({})", "reason", "participants"),
                                       "Left out:", "Nobody was left out.");

  Json items = Json::array();
  const auto add = [&](const char* item, const char* topic, const std::string& answer) {
    items.push_back({{"item", item}, {"topic", topic}, {"answer", answer}});
  };
  if (!trial.study.credit.empty()) add("5a", "Source of data", trial.study.credit);
  add("7", "Data preparation", or_else(dropped, "Records set aside while reading:", "No records were set aside."));
  add("8a", "Outcome", outcome_text(trial));
  add("9b", "Predictors", part("predictors"));
  add("11", "Missing data", missing_text(trial));
  add("12a", "Use of the data", part("validation"));
  add("12c", "Model and its building", part("model"));
  add("12e", "Performance measures", part("interval") + " " + part("tests"));
  if (trial.data.outcome.has_classes()) {
    add("13", "Class imbalance",
        "Folds were stratified. Any class weights are named under item 12c, and probabilities "
        "were recalibrated to this study's share of each class.");
  }
  add("14", "Fairness",
      or_else(row_texts(results["subgroups"], "{} (n = {})", "name", "participants"), "Performance is reported for",
              "Not assessed: the study has no covariates."));
  add("15", "Model output", part("calibration"));
  add("18f", "Code", part("software") + " The resolved settings and a hash of the input are in results.json.");
  add("20a", "Flow of participants", part("participants") + " " + excluded);
  add("20b", "Characteristics", "See the cohort table.");
  add("22", "Model specification", "The model fitted to everyone is model.inkling; 'inkling score' applies it.");
  add("23a", "Performance",
      results["summary"].get<std::string>() +
          (results.contains("external") ? " " + results["external_details"]["summary"].get<std::string>() : ""));
  results["methods"].erase("parts");
  results["checklist"] = std::move(items);
}

}  // namespace inkling
