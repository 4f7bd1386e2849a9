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
  // A few pipelines that each name the next twice would make millions.
  constexpr int max_steps = 100'000;
  int count = 0;
  const auto counted = [&](StepPtr made) {
    if (++count > max_steps) {
      step.fail("with its pipelines and grids written out, this model passes the limit of 100,000 steps. Simplify it.");
    }
    return wrap(std::move(made));
  };
  return StepReader{pipelines, counted}.read(step);
}

FittedPtr load_fitted(const Json& saved) {
  const StepEntry* entry = find_step(Saved(saved).text("step"));
  expect_intact(entry != nullptr, "step");
  return entry->load(saved);
}

}  // namespace inkling
