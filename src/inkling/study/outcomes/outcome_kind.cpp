#include "inkling/study/outcomes/outcome_kind.hpp"

namespace inkling {

const OutcomeKind& kind_of(const Outcome& outcome) {
  if (!outcome.has_classes()) return numeric_targets();
  return outcome.binary() ? two_classes() : several_classes();
}

void write_estimates(CsvWriter& csv, const std::vector<double>& estimates, const std::vector<double>& margins) {
  for (std::size_t i = 0; i < estimates.size(); ++i) {
    csv.number(estimates[i]).number(estimates[i] - margins[i]).number(estimates[i] + margins[i]);
  }
}

}  // namespace inkling
