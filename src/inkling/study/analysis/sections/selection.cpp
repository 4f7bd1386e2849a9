#include "inkling/study/analysis/sections.hpp"

namespace inkling {

Json selection_json(const Analysis& analysis) {
  const FittedPtr& saved = analysis.final_model.fitted;
  const FittedPtr fitted = saved ? saved : analysis.step().fit(analysis.data, analysis.random.fork("final"));
  Json selected;
  for (const Choice& choice : fitted->chosen()) {
    if (choice.setting == "column") selected.push_back(choice.value);
  }
  return selected;
}

}  // namespace inkling
