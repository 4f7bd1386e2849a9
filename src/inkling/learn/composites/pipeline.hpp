#pragma once

#include <vector>

#include "inkling/learn/step.hpp"

namespace inkling {

/// Runs the steps in order, each fitted on what the one before hands over.
StepPtr make_pipeline(std::vector<StepPtr> steps);

/// A fitted step that holds others.
struct FittedComposite : Fitted {
  bool holds_training_rows() const override;
  std::vector<Choice> chosen() const override;
  const motor::FittedMotor* motor_network() const override;
  /// Each part gets the same rows, unless the composite runs them `in_order`.
  std::vector<std::vector<Slope>> slopes(const Predictors& rows) const override;
  virtual bool in_order() const { return false; }

  std::vector<FittedPtr> parts;
};

struct FittedPipeline final : FittedComposite {
  Predictors apply(const Predictors& rows) const override;
  Json save() const override;
  std::vector<Choice> chosen() const override;

  bool in_order() const override { return true; }

  /// What was settled in arriving at these parts.
  std::vector<Choice> choices;
};

/// The same step, with a record of why it is the one.
FittedPtr with_choices(FittedPtr fitted, std::vector<Choice> choices);

FittedPtr load_pipeline(const Json& json);

}  // namespace inkling
