#pragma once

#include <string>
#include <vector>

#include "inkling/evaluation/protocol.hpp"
#include "inkling/learn/step.hpp"
#include "inkling/study/cohort.hpp"

namespace inkling {

struct RecipeModel {
  std::string name;
  StepPtr step;
  /// The kinds of data without which it is skipped.
  std::vector<std::string> needs;
  /// Its entry in the recipe.
  Settings settings;
};

/// What to measure, what to fit and how to test it.
struct Recipe {
  std::string name;
  std::string description;
  /// The paper that it follows.
  std::string source;
  Request request;
  /// Columns of the participant sheet that the models may use.
  std::vector<std::string> sheet_predictors;
  Protocol protocol;
  /// The first that a study has the data for is its headline, so the choice is made before any result is seen.
  std::vector<RecipeModel> models;
  /// A covariate to match a subsample on, where the study has it.
  std::string match;
  Settings settings;
};

/// A built-in recipe by its name, or a TOML file.
Recipe load_recipe(const std::string& name_or_file);
Recipe read_recipe(const Settings& settings, const std::string& name);

RowUnit read_row_unit(const Settings& settings);

}  // namespace inkling
