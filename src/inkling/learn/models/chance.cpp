#include "inkling/learn/steps.hpp"

namespace inkling {

StepEntry chance_step() {
  return {"chance",
          "Ignores the columns, and gives everyone the training shares of the classes, or the training mean.",
          {balanced_option()},
          [](const Options& options) { return define_model(options, {.phrase = "a model that ignores the measures"}); },
          load_model<nullptr>};
}

}  // namespace inkling
