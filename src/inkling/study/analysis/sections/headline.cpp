#include "inkling/evaluation/headline.hpp"

#include "inkling/base/text.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {

Json HeadlineTest::json() const {
  return {{"summary", summary},
          {"headline", headline},
          {"verdict", verdict},
          {"permutation", {{"observed", permutation.observed}, {"permuted", permutation.permuted}}},
          {"performance", performance}};
}

HeadlineTest test_headline(const Analysis& analysis) {
  const OutcomeKind& kind = analysis.kind();
  const Evaluation& evaluation = analysis.headline;
  const auto statistics = [&](const Evaluation& permuted) {
    std::vector<double> figures = kind.tested_statistics(permuted);
    figures.insert(figures.begin(), headline_of(permuted).value);
    return figures;
  };

  HeadlineTest test{.participants = people_scored(evaluation)};
  test.permutation = permutation_test(analysis.step(), analysis.data, analysis.protocol, evaluation, statistics,
                                      analysis.random.fork("permutations"), analysis.progress);
  const double p_value = test.permutation.p_values.front();
  const Values others = Values(test.permutation.p_values).subspan(1);
  const Estimate estimate = headline_of(evaluation);
  const std::string simulated = analysis.study.spec.simulated ? "simulated " : "";

  test.headline = headline_json(evaluation);
  test.headline["p_value"] = p_value;
  test.verdict = verdict_of(estimate, p_value, chance_level(analysis.data.outcome));
  test.summary = result_sentence("In " + count_of(test.participants, simulated + "person", simulated + "people"),
                                 analysis.data.outcome, analysis.cohort.outcome_column, estimate, p_value);
  test.shown = kind.shown(evaluation, others, test.verdict != Verdict::no_skill);
  test.performance = kind.performance(evaluation, others, analysis.random.fork("bands"));
  if (analysis.data.outcome.binary()) test.performance["threshold"] = analysis.final_model.calibration.threshold;
  test.performance["shown"] = test.shown;
  return test;
}

}  // namespace inkling
