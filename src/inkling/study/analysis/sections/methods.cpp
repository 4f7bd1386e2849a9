#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inkling/base/text.hpp"
#include "inkling/study/analysis/inputs.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

std::string participants_text(const Json& results, const Trial& trial) {
  std::vector<std::string> groups;
  for (const Json& group : results["cohort"]["groups"]) {
    groups.push_back(fmt::format("{} {}", group["participants"].get<int>(), group["name"].get<std::string>()));
  }
  const Json& flow = results["flow"];
  return fmt::format("We analysed {} of {} {}participants{}.", flow["included"].get<int>(), flow["found"].get<int>(),
                     trial.study.simulated ? "simulated " : "",
                     trial.data.outcome.has_classes() ? fmt::format(" ({})", list_of(groups)) : "");
}

std::string predictors_text(const Trial& trial) {
  const Predictors& predictors = trial.data.predictors;
  std::vector<std::string> sets;
  for (const Column& column : predictors.columns) {
    if (sets.empty() || sets.back() != column.block) sets.push_back(column.block);
  }
  if (!predictors.tokens.empty()) sets.emplace_back("word counts");
  if (!predictors.sequences.empty()) sets.emplace_back("keystroke sequences");
  const bool one_each = std::ssize(rows_by_participant(predictors.participants)) == predictors.rows();
  return fmt::format(
      "The candidate predictors were {} ({}), {}.", count_of(predictors.columns.size(), "measure"), list_of(sets),
      one_each ? "one value for each participant"
               : fmt::format("in {}, with participants weighted equally", count_of(predictors.rows(), "row")));
}

/// A fusion is described by the branches that this study's kinds of data took.
std::string model_text(const Trial& trial) {
  const Settings steps = trial.models.front().settings["steps"];
  if (!steps.json().is_object() || steps["step"].text() != "fuse") return trial.step().describe();
  const std::vector<std::string> kinds = kinds_in(trial.cohort);
  const auto branch = [&](const std::string& kind) {
    const Settings own = steps["by_kind"][kind];
    return make_step(own.present() ? own : steps["each"], trial.recipe.settings["pipelines"]);
  };
  if (kinds.size() == 1 && trial.recipe.sheet_predictors.empty()) return branch(kinds.front())->describe();
  Json used = Json::object();
  for (const std::string& kind : kinds) {
    if (steps["by_kind"][kind].present()) used[kind] = steps["by_kind"][kind].json();
  }
  return make_step(steps.with("by_kind", used), trial.recipe.settings["pipelines"])->describe();
}

std::string validation_text(const Trial& trial) {
  const std::string repeats = count_of(trial.plan.size(), "repeat");
  std::string design = fmt::format("{} of stratified {}-fold cross-validation", repeats, trial.plan.front().size());
  if (trial.protocol.kind == Protocol::Kind::holdout) {
    design = fmt::format("{} of a stratified hold-out of {:g} %", repeats, 100 * trial.protocol.test_share);
  } else if (trial.protocol.kind == Protocol::Kind::leave_one_out) {
    design = trial.data.outcome.has_classes()
                 ? fmt::format("{} of leaving out one person of each class at a time", repeats)
                 : "leaving out one person at a time";
  }
  return fmt::format(
      "Performance was estimated by {}. Each split moved whole participants, and every step was fitted "
      "on the training participants only.",
      design);
}

std::string calibration_text(const Trial& trial) {
  const Outcome& outcome = trial.data.outcome;
  if (!outcome.has_classes()) return "Prediction intervals came from the errors of inner cross-validation.";
  std::string threshold = "each person was assigned to their highest-scoring class";
  if (outcome.binary()) {
    threshold = trial.protocol.threshold ? fmt::format("the threshold was fixed at {:g}", *trial.protocol.threshold)
                                         : "the threshold was chosen there by Youden's index";
  }
  return fmt::format("Probabilities were calibrated by logistic scaling in up to {} inner folds, and {}.",
                     trial.protocol.inner_folds, threshold);
}

std::string interval_text(const Trial& trial) {
  const std::string_view widened =
      trial.headline.inflation > 1 ? ", with the variance doubled to allow for training" : "";
  if (trial.data.outcome.binary()) {
    return fmt::format(
        "The AUC was computed from case–control pairs within test folds; its 95 % interval is Newcombe's "
        "score interval{}.",
        widened);
  }
  return fmt::format(trial.data.outcome.has_classes()
                         ? fmt::runtime("The 95 % interval of balanced accuracy is Wilson's score interval{}.")
                         : fmt::runtime("R² is one minus the ratio of squared error to variance; its 95 % interval is "
                                        "by the delta method over participants{}."),
                     widened);
}

std::string tests_text(const Json& results, const Trial& trial) {
  std::vector<std::string> sentences;
  if (const std::size_t count = results["permutation"]["permuted"].size(); count > 0) {
    sentences.push_back(fmt::format(
        "The p-value comes from {} of the outcome among participants{}, refitting the whole pipeline each time; "
        "observed and permuted outcomes both had {}.",
        count_of(count, "permutation"), count < trial.protocol.permutations ? " (stopped sequentially)" : "",
        count_of(trial.protocol.permutation_repeats, "repeat")));
  }
  sentences.emplace_back(
      "Models were compared by the Nadeau–Bengio corrected t-test, and families of tests were "
      "adjusted by the Benjamini–Hochberg method.");
  for (const Json& experiment : results.value("experiments", Json::array())) {
    for (const Json& model : experiment["models"]) {
      sentences.push_back(
          fmt::format("Under the same protocol, {} {} estimated by {}{}.", list_of(model["outcome"]["names"]),
                      model["outcome"]["names"].size() == 1 ? "was" : "were", model["description"].get<std::string>(),
                      model.contains("columns") ? ", from one measure at a time" : ""));
    }
  }
  if (results.contains("matched")) {
    sentences.push_back(fmt::format("The analysis was repeated in pairs matched on {}.",
                                    results["matched"]["covariate"].get<std::string>()));
  }
  if (results.contains("external")) {
    sentences.push_back(fmt::format("The model fitted to everyone was then tested, unchanged, on {} of a second study.",
                                    count_of(results["external"]["participants"], "participant")));
  }
  return fmt::format("{}", fmt::join(sentences, " "));
}

}  // namespace

void add_methods(Json& results, const Trial& trial) {
  const Json parts{{"participants", participants_text(results, trial)},
                   {"predictors", predictors_text(trial)},
                   {"model", fmt::format("The model, named in advance, was {}.", model_text(trial))},
                   {"validation", validation_text(trial)},
                   {"calibration", calibration_text(trial)},
                   {"interval", interval_text(trial)},
                   {"tests", tests_text(results, trial)},
                   {"software", fmt::format("We used Inkling {} (recipe '{}', seed {}).", INKLING_VERSION,
                                            trial.recipe.name, trial.options.seed)}};
  std::vector<std::string> sentences;
  for (const Json& part : parts) sentences.push_back(part.get<std::string>());
  results["methods"] = {{"paragraph", fmt::format("{}", fmt::join(sentences, " "))}, {"parts", parts}};
}

}  // namespace inkling
