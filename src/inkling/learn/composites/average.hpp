#pragma once

#include "inkling/learn/catalogue.hpp"
#include "inkling/learn/composites/pipeline.hpp"

namespace inkling {

/// The weighted mean of the parts that give a row a score.
struct FittedAverage final : FittedComposite {
  Predictors apply(const Predictors& rows) const override;
  Json save() const override;

  std::vector<std::string> names;
  std::vector<double> weights;
  bool log_odds = false;
};

StepOption average_scale_option();

}  // namespace inkling
