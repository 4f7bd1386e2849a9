#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/evaluation/headline.hpp"
#include "inkling/evaluation/leaks.hpp"
#include "inkling/evaluation/permutation.hpp"
#include "inkling/learn/motor/fitted.hpp"
#include "inkling/study/analysis/bands.hpp"
#include "inkling/study/analysis/inputs.hpp"
#include "inkling/study/analysis/performance.hpp"
#include "inkling/study/analysis/sections.hpp"
#include "inkling/study/analysis/verdict.hpp"
#include "inkling/study/model/own_files.hpp"

namespace inkling {
namespace {

bool same_names(const std::string& a, const std::string& b) { return fold(a) == fold(b); }

/// The test study's outcome in the training study's terms. Two classes pair by which is positive.
Outcome align_outcome(Outcome test, const Outcome& training) {
  const auto differ = [&] {
    return DataError(
        fmt::format("The test study's outcome ({}) is not the one that the model was trained on ({}). "
                    "Give both the same classes or columns.",
                    list_of(test.names), list_of(training.names)));
  };
  if (test.kind != training.kind) throw differ();
  std::vector<Index> positions;
  for (const std::string& name : test.names) {
    const auto found =
        std::ranges::find_if(training.names, [&](const std::string& own) { return holds_band(own, name); });
    positions.push_back(found - training.names.begin());
  }
  const bool all_known = std::ranges::count(positions, std::ssize(training.names)) == 0;
  if (test.has_classes() && all_known) {
    for (double& label : test.values.col(0)) label = static_cast<double>(positions[static_cast<std::size_t>(label)]);
  } else if (test.has_classes() ? !test.binary() || !training.binary() || positions[0] == 1 || positions[1] == 0
                                : !std::ranges::equal(test.names, training.names, same_names) &&
                                      test.names.size() + training.names.size() > 2) {
    throw differ();
  }
  test.names = training.names;
  return test;
}

/// The rows of the test people of whom the training data hold no copy, and whom a motor network does not know.
Indices unseen_rows(const Trial& trial, const Predictors& test) {
  std::set<Participant> seen = people_copied_from(trial.data.predictors, test);
  seen.merge(motor::people_known_to(*trial.final_model.fitted, test));
  Indices rows;
  for (Index row = 0; row < test.rows(); ++row) {
    if (!seen.contains(test.participants[row])) rows.push_back(row);
  }
  return rows;
}

void warn_of_overlap(Json& results, const Trial& trial, const Cohort& test, const Indices& unseen) {
  std::set<std::string> everyone;
  std::set<std::string> kept;
  std::set<std::string> shared;
  for (const RowKey& key : test.table.keys) everyone.insert(key.participant);
  for (const Index row : unseen) kept.insert(test.table.keys[row].participant);
  for (const RowKey& key : trial.cohort.table.keys) {
    if (kept.contains(key.participant)) shared.insert(key.participant);
  }
  if (kept.size() < everyone.size()) {
    add_warning(results, trial,
                fmt::format("The external test leaves out {} whose data the model was trained on.",
                            count_of(everyone.size() - kept.size(), "person", "people")));
  }
  if (!shared.empty()) {
    add_warning(results, trial,
                fmt::format("The two studies share {}, with different data. If these are the same people, the external "
                            "result is not valid: leave them out with --test-include.",
                            count_of(shared.size(), "id")));
  }
}

}  // namespace

void add_external(Json& results, const Trial& trial) {
  if (!trial.options.test) return;
  const Study& test = *trial.options.test;
  require_own_files(own_files_of(trial.study, trial.recipe.request), test, trial.recipe.request);
  const Cohort cohort = gather_labelled(trial.study.outcome_is_chosen ? test : with_outcome_of(trial.recipe, test),
                                        trial.recipe.request, trial.progress);
  Dataset data{align_columns(predictors_of(cohort, trial.recipe.sheet_predictors), trial.data.predictors.columns),
               align_outcome(cohort.outcome, trial.data.outcome)};
  const Indices unseen = unseen_rows(trial, data.predictors);
  if (unseen.empty())
    throw DataError(
        "Everyone in the test study is in the training study too, or trained its motor network. Test on other people.");
  warn_of_overlap(results, trial, cohort, unseen);
  warn_of_keyboard(results, trial, cohort, "the test study's");
  data = data.take_rows(unseen);

  const Evaluation evaluation = test_on(trial.final_model, data);
  const Estimate estimate = headline_of(evaluation);
  if (is_missing(estimate.value)) {
    throw DataError("The test study gives no result: it has a single class or value, or none of the model's measures.");
  }
  const double p_value =
      trial.protocol.permutations == 0 ? missing : fixed_model_p_value(evaluation, trial.random.fork("external"));
  const std::string opening =
      fmt::format("Tested on {} of another study", count_of(people_scored(evaluation), "person", "people"));
  results["external"] = headline_json(evaluation);
  results["external"]["p_value"] = p_value;
  results["external_details"] = {{"summary", result_sentence(opening, data.outcome, estimate, p_value)},
                                 {"verdict", verdict_of(estimate, p_value, chance_level(data.outcome))},
                                 {"study",
                                  {{"name", trial.options.test->name},
                                   {"simulated", trial.options.test->simulated},
                                   {"credit", trial.options.test->credit}}},
                                 {"classes", cohort.outcome.names},
                                 {"excluded", cohort.exclusions.size()},
                                 {"input_hash", cohort.input_hash},
                                 {"performance", performance_json(evaluation, trial.random.fork("bands"))}};
}

}  // namespace inkling
