#include "inkling/study/analysis/sections.hpp"

namespace inkling {

void add_selection(Json& results, const Trial& trial) {
  const FittedPtr& saved = trial.final_model.fitted;
  const FittedPtr fitted = saved ? saved : trial.step().fit(trial.data, trial.random.fork("final"));
  for (const Choice& choice : fitted->chosen()) {
    if (choice.setting == "column") results["selected"].push_back(choice.value);
  }
}

}  // namespace inkling
