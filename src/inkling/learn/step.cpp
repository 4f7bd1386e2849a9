#include "inkling/learn/step.hpp"

#include "inkling/learn/options.hpp"
#include "inkling/learn/saved.hpp"

namespace inkling {

Step::Handover Step::fit_and_hand_over(const Dataset& training, Random random) const {
  FittedPtr fitted = fit(training, random);
  Predictors transformed = fitted->apply(training.predictors);
  return {std::move(fitted), {std::move(transformed), training.outcome, training.side_targets}};
}

StepPtr make_step(const Settings& step, const Settings& pipelines, const std::function<StepPtr(StepPtr)>& wrap) {
  return StepReader{pipelines, wrap}.read(step);
}

FittedPtr load_fitted(const Json& saved) {
  const StepEntry* entry = find_step(Saved(saved).text("step"));
  expect_intact(entry != nullptr, "step");
  return entry->load(saved);
}

}  // namespace inkling
