#pragma once

#include <string>
#include <vector>

#include "inkling/evaluation/protocol.hpp"
#include "inkling/learn/step.hpp"
#include "inkling/study/cohort/cohort.hpp"

namespace inkling {

struct RecipeModel {
  std::string name;
  StepPtr step;
  /// The kinds of data without which it is skipped.
  std::vector<std::string> needs;
  /// Its entry in the recipe.
  Settings settings;

  /// Whether its entry sets this option, such as `shap`.
  bool asks_for(std::string_view option) const { return settings[option].flag_or(false); }
};

/// Other numbers to estimate from the same rows, with models of their own.
struct Experiment {
  std::string name;
  /// Numeric columns of the sheet, or "subdomains" for all of those. The ones that a study lacks are skipped.
  std::vector<std::string> targets;
  std::vector<RecipeModel> models;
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
  /// Its `columns` are alternatives; none where the recipe predicts the study's own outcome.
  OutcomeSpec outcome;
  /// The first that a study has the data for is its headline, so the choice is made before any result is seen.
  std::vector<RecipeModel> models;
  std::vector<Experiment> experiments;
  /// Sections of the results that only some recipes have.
  std::vector<std::string> analyses;
  /// A covariate to match a subsample on, where the study has it.
  std::string match;
  /// Of several classes, the one that each of the others is also set against.
  std::string reference;
  /// Names for sums of measures, which are compared between the groups. `*` in a measure's name stands for any text.
  std::vector<std::pair<std::string, std::vector<std::string>>> sums;
  Settings settings;
};

/// A built-in recipe by its name, or a TOML file.
Recipe load_recipe(const std::string& name_or_file);
Recipe read_recipe(const Settings& settings, const std::string& name);

/// The study with the recipe's `[outcome]`, unless the user chose another. A study without such a column is a
/// DataError.
Study with_outcome_of(const Recipe& recipe, Study study);

}  // namespace inkling
