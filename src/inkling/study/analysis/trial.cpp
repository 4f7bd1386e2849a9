#include "inkling/study/analysis/trial.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/evaluation/leaks.hpp"
#include "inkling/study/analysis/bands.hpp"
#include "inkling/study/analysis/inputs.hpp"

namespace inkling {

std::vector<RecipeModel> usable_models(std::vector<RecipeModel> models, const Cohort& cohort) {
  const std::vector<std::string> kinds = kinds_in(cohort);
  std::erase_if(models, [&](const RecipeModel& model) {
    return std::ranges::any_of(model.needs,
                               [&](const std::string& kind) { return std::ranges::count(kinds, kind) == 0; });
  });
  return models;
}

StudyDesign make_design(const Study& study, Recipe recipe, Random random, Progress& progress) {
  StudyDesign design{.recipe = std::move(recipe)};
  design.cohort = gather_labelled(study, design.recipe.request, progress);
  if (study.outcome()["bands"].keys().size() > 2 && !study.outcome()["positive"].present()) {
    merge_small_bands(design.cohort, design.recipe.protocol);
  }
  design.data = dataset_of(design.cohort, design.recipe.sheet_predictors);
  design.models = usable_models(design.recipe.models, design.cohort);
  if (design.models.empty()) {
    throw DataError(fmt::format("The recipe '{}' needs {} data, and this study has {}. Choose another with --recipe.",
                                design.recipe.name, list_of(design.recipe.models.back().needs),
                                list_of(kinds_in(design.cohort))));
  }
  design.protocol = design.recipe.protocol;
  require_enough_people(design.data, design.protocol);
  design.protocol.twins = find_twins(design.cohort.table.predictors);
  design.plan = make_plan(design.data, design.protocol, random.fork("folds"));
  return design;
}

Evaluation Trial::evaluate(const Step& model, const Dataset& rows, Detail detail, std::string_view stage) const {
  progress.begin(stage, count_splits(plan));
  return cross_validate(model, rows, plan, protocol, detail, fit_stream(), progress);
}

Evaluation Trial::evaluate_apart(const Step& model, const Dataset& rows, Detail detail, std::string_view stage) const {
  const Plan own = make_plan(rows, protocol, random.fork("folds"));
  progress.begin(stage, count_splits(own));
  return cross_validate(model, rows, own, protocol, detail, fit_stream(), progress);
}

}  // namespace inkling
