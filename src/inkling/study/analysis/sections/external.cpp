#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/evaluation/headline.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {

ExternalTest test_elsewhere(const Analysis& analysis, const TestStudy& test) {
  const Scope scope = scope_of(analysis.cohort.table);
  for (Index row = 0; row < std::ssize(test.cohort.table.keys); ++row) {
    const std::string other = scope.other_conditions(test.cohort.table, row);
    if (!other.empty())
      analysis.progress.note(fmt::format("The external test asks more than `score` allows: {}.", other));
  }
  const Evaluation evaluation = test_on(analysis.final_model, test.data);
  const Estimate estimate = headline_of(evaluation);
  if (is_missing(estimate.value)) {
    throw DataError("The test study gives no result: it has a single class or value, or none of the model's measures.");
  }
  const double p_value =
      analysis.protocol.permutations == 0 ? missing : fixed_model_p_value(evaluation, analysis.random.fork("external"));
  const StudySpec& study = analysis.options.test->spec;

  ExternalTest result{.headline = headline_json(evaluation), .participants = people_scored(evaluation)};
  result.headline["p_value"] = p_value;
  result.summary =
      result_sentence(fmt::format("Tested on {} of another study", count_of(result.participants, "person", "people")),
                      test.data.outcome, estimate, p_value);
  result.details = {{"summary", result.summary},
                    {"verdict", verdict_of(estimate, p_value, chance_level(test.data.outcome))},
                    {"study", {{"name", study.name}, {"simulated", study.simulated}, {"credit", study.credit}}},
                    {"classes", test.cohort.outcome.names},
                    {"excluded", test.cohort.exclusions.size()},
                    {"input_hash", test.cohort.input_hash},
                    {"performance", analysis.kind().performance(evaluation, {}, analysis.random.fork("bands"))}};
  return result;
}

}  // namespace inkling
