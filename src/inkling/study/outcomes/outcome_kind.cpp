#include "inkling/study/outcomes/outcome_kind.hpp"

namespace inkling {

const OutcomeKind& kind_of(const Outcome& outcome) {
  if (outcome.is_event()) return timed_event();
  if (!outcome.has_classes()) return numeric_targets();
  return outcome.binary() ? two_classes() : several_classes();
}

void write_estimates(CsvWriter& csv, const std::vector<Estimate>& estimates) {
  for (const Estimate& one : estimates) csv.number(one.value).number(one.low).number(one.high);
}

}  // namespace inkling
