#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inkling/base/text.hpp"
#include "inkling/study/analysis/groups.hpp"
#include "inkling/study/analysis/sections.hpp"
#include "inkling/study/cohort/inputs.hpp"

namespace inkling {
namespace {

std::string participants_text(const Analysis& analysis, const Flow& flow) {
  const People people = people_of(analysis.data);
  std::vector<std::string> groups;
  groups.reserve(people.group_names.size());
  for (Index group = 0; group < std::ssize(people.group_names); ++group) {
    groups.push_back(fmt::format("{} {}", std::ranges::count(people.groups, group), people.group_names[group]));
  }
  if (people.rows.size() > flow.included) groups.back() += ", each counted in every class that they had";
  return fmt::format("We analysed {} of {} {}participants{}.", flow.included, flow.found,
                     analysis.study.spec.simulated ? "simulated " : "",
                     groups.size() > 1 ? fmt::format(" ({})", list_of(groups)) : "");
}

std::string timed_outcome_text(const Analysis& analysis) {
  const OutcomeSpec& spec = analysis.study.spec.outcome;
  std::string text = analysis.kind().definition(analysis.data.outcome, analysis.cohort.outcome_column);
  if (spec.looks_ahead()) {
    text += fmt::format(" The predictors were from the visit '{}', and the outcome from the later visit '{}'.",
                        spec.predictors_from.text, spec.visit.text);
  } else if (spec.time.present()) {
    text += fmt::format(" Times were those of the column '{}'.", spec.time.text);
  } else if (spec.is_event()) {
    text += fmt::format(
        " Times were in years from {}, which gave the predictors, to the first visit with the event, or else the last.",
        spec.predictors_from.present() ? fmt::format("the visit '{}'", spec.predictors_from.text)
                                       : "each person's first visit");
  } else if (spec.visit.present() || spec.predictors_from.present()) {
    text += fmt::format(" Predictors and outcome were from the visit '{}'.",
                        spec.visit.present() ? spec.visit.text : spec.predictors_from.text);
  }
  return text;
}

std::string predictors_text(const Analysis& analysis) {
  const Predictors& predictors = analysis.data.predictors;
  std::vector<std::string> sets;
  std::size_t measures = 0;
  for (Index j = 0; j < predictors.values.cols(); ++j) {
    if (predictors.values.col(j).array().isNaN().all()) continue;
    ++measures;
    const Column& column = predictors.columns[j];
    if (sets.empty() || sets.back() != column.block) sets.push_back(column.block);
  }
  if (!predictors.tokens.empty()) sets.emplace_back("word counts");
  if (!predictors.sequences.empty()) sets.emplace_back("keystroke sequences");
  const bool one_each = std::ssize(rows_by_participant(predictors.participants)) == predictors.rows();
  return fmt::format(
      "The candidate predictors were {} ({}), {}.", count_of(measures, "measure"), list_of(sets),
      one_each ? "one value for each participant"
               : fmt::format("in {}, with participants weighted equally", count_of(predictors.rows(), "row")));
}

/// A fusion is described by the branches that this study's kinds of data took.
std::string model_text(const Analysis& analysis) {
  const Settings steps = analysis.models.front().settings["steps"];
  if (!steps.json().is_object() || steps["step"].text() != "fuse") return analysis.step().describe();
  const std::vector<std::string> kinds = kinds_in(analysis.cohort);
  const auto branch = [&](const std::string& kind) {
    const Settings own = steps["by_kind"][kind];
    return make_step(own.present() ? own : steps["each"], analysis.recipe.settings["pipelines"]);
  };
  if (kinds.size() == 1 && analysis.recipe.sheet_predictors.empty()) return branch(kinds.front())->describe();
  Json used = Json::object();
  for (const std::string& kind : kinds) {
    if (steps["by_kind"][kind].present()) used[kind] = steps["by_kind"][kind].json();
  }
  return make_step(steps.with("by_kind", used), analysis.recipe.settings["pipelines"])->describe();
}

std::string validation_text(const Analysis& analysis) {
  const std::string repeats = count_of(analysis.plan.size(), "repeat");
  std::string design = fmt::format("{} of stratified {}-fold cross-validation", repeats, analysis.plan.front().size());
  if (analysis.protocol.kind == Protocol::Kind::holdout) {
    design = fmt::format("{} of a stratified hold-out of {:g} %", repeats, 100 * analysis.protocol.test_share);
  } else if (analysis.protocol.kind == Protocol::Kind::leave_one_out) {
    design = analysis.data.outcome.has_classes()
                 ? fmt::format("{} of leaving out one person of each class at a time", repeats)
                 : "leaving out one person at a time";
  }
  return fmt::format(
      "Performance was estimated by {}. Each split moved whole participants, and every step was fitted "
      "on the training participants only.",
      design);
}

std::string interval_text(const Analysis& analysis) {
  const std::string_view widened =
      analysis.headline.inflation > 1 ? ", with the variance doubled to allow for training" : "";
  return fmt::format("{}{}.", analysis.kind().wording(analysis.data.outcome, {}).interval, widened);
}

std::string tests_text(const Analysis& analysis, const Findings& findings) {
  std::vector<std::string> sentences;
  if (const std::size_t count = findings.test.permutation.permuted.size(); count > 0) {
    sentences.push_back(fmt::format(
        "The p-value comes from {} of the outcome among participants{}, refitting the whole pipeline each time; "
        "observed and permuted outcomes both had {}.",
        count_of(count, "permutation"), count < analysis.protocol.permutations ? " (stopped sequentially)" : "",
        count_of(analysis.protocol.permutation_repeats, "repeat")));
  }
  sentences.emplace_back(
      "Models were compared by the Nadeau–Bengio corrected t-test, and families of tests were "
      "adjusted by the Benjamini–Hochberg method.");
  std::ranges::move(clinical_methods(findings.clinical), std::back_inserter(sentences));
  if (findings.held_out)
    sentences.push_back(
        fmt::format("Each value of {} was also tested in turn, on a model of the others.", analysis.options.hold_out));
  for (const ExperimentFit& fit : findings.experiments) {
    sentences.push_back(fmt::format("Under the same protocol, {} {} estimated by {}{}.", list_of(fit.targets),
                                    fit.targets.size() == 1 ? "was" : "were", fit.model->step->describe(),
                                    fit.model->asks_for("each_column") ? ", from one measure at a time" : ""));
  }
  if (findings.matched)
    sentences.push_back(fmt::format("The analysis was repeated in pairs matched on {}.", findings.matched->covariate));
  if (findings.external) {
    sentences.push_back(fmt::format("The model fitted to everyone was then tested, unchanged, on {} of a second study.",
                                    count_of(findings.external->participants, "participant")));
  }
  return fmt::format("{}", fmt::join(sentences, " "));
}

}  // namespace

std::string Methods::paragraph() const {
  return fmt::format("{} {} {} {} {} {} {} {} {}", participants, outcome, predictors, model, validation, calibration,
                     interval, tests, software);
}

Methods methods_of(const Analysis& analysis, const Findings& findings) {
  return {.participants = participants_text(analysis, findings.flow),
          .outcome = timed_outcome_text(analysis),
          .predictors = predictors_text(analysis),
          .model = fmt::format("The model, named in advance, was {}. A part of it was given every measure of its kind "
                               "of data, unless particular ones are named.",
                               model_text(analysis)),
          .validation = validation_text(analysis),
          .calibration = analysis.kind().calibration_text(analysis.protocol),
          .interval = interval_text(analysis),
          .tests = tests_text(analysis, findings),
          .software = fmt::format("We used Inkling {} (recipe '{}', seed {}).", INKLING_VERSION, analysis.recipe.name,
                                  analysis.options.seed)};
}

}  // namespace inkling
