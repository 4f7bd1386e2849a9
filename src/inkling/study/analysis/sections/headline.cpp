#include "inkling/evaluation/headline.hpp"

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/evaluation/error_metrics.hpp"
#include "inkling/evaluation/permutation.hpp"
#include "inkling/study/analysis/sections.hpp"
#include "inkling/study/analysis/verdict.hpp"

namespace inkling {
namespace {

/// The headline metric, then Pearson's and Spearman's correlation for each numeric target.
std::vector<double> tested_statistics(const Evaluation& evaluation) {
  std::vector<double> figures{headline_of(evaluation).value};
  const Outcome& outcome = evaluation.units.outcome;
  for (Index target = 0; target < std::ssize(outcome.names) && !outcome.has_classes(); ++target) {
    figures.push_back(pearson_of(evaluation, target).value);
    figures.push_back(spearman_of(evaluation, target).value);
  }
  return figures;
}

}  // namespace

void add_headline(Json& results, const Trial& trial) {
  if (trial.protocol.permutations > 0) trial.progress.begin("Permuting outcomes", trial.protocol.permutations);
  const PermutationTest test = permutation_test(trial.step(), trial.data, trial.protocol, trial.headline,
                                                tested_statistics, trial.random.fork("permutations"), trial.progress);
  const double p_value = test.p_values.front();
  const Estimate estimate = headline_of(trial.headline);
  const std::string opening =
      "In " + count_of(people_scored(trial.headline), trial.study.simulated ? "simulated person" : "person",
                       trial.study.simulated ? "simulated people" : "people");

  results["headline"] = headline_json(trial.headline);
  results["headline"]["p_value"] = p_value;
  results["summary"] = result_sentence(opening, trial.data.outcome, estimate, p_value);
  results["verdict"] = verdict_of(estimate, p_value, chance_level(trial.data.outcome));
  results["permutation"] = {{"observed", test.observed},
                            {"permuted", test.permuted},
                            {"correlation_p_values", std::vector(test.p_values.begin() + 1, test.p_values.end())}};
}

}  // namespace inkling
