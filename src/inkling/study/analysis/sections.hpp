#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inkling/evaluation/permutation.hpp"
#include "inkling/study/analysis/analysis.hpp"
#include "inkling/study/analysis/clinical/clinical.hpp"
#include "inkling/study/analysis/groups.hpp"
#include "inkling/study/model/saved_model.hpp"
#include "inkling/study/outcomes/verdict.hpp"

namespace inkling {

// A section is a function of the analysis and of other sections' typed results, never of results.json, which
// `results_json` writes last. One that gives JSON is a table that nothing else draws on; it is null where it does not
// apply.

struct Flow {
  std::size_t found = 0;
  std::size_t included = 0;
  /// How many were left out for each reason, the commonest first.
  std::vector<std::pair<std::string, std::size_t>> excluded;
};
Flow flow_of(const Analysis& analysis);

/// An evaluation's headline, set against chance.
struct HeadlineTest {
  /// As `headline_json`, with `p_value`.
  Json headline;
  std::size_t participants = 0;
  Verdict verdict = Verdict::no_skill;
  std::string summary;
  PermutationTest permutation;
  Json performance;
  /// For each output, whether it was shown to be predictable.
  std::vector<bool> shown;

  /// `summary`, `headline`, `verdict`, `permutation` and `performance`.
  Json json() const;
};
HeadlineTest test_headline(const Analysis& analysis);

/// A second study, in the terms of the first, without anyone who is in both.
struct TestStudy {
  Cohort cohort;
  Dataset data;
};
/// Another outcome, or nobody left, is a DataError.
TestStudy open_test_study(const Analysis& analysis, const Study& test);

struct ExternalTest {
  Json headline;
  std::size_t participants = 0;
  std::string summary;
  Json details;
  std::string predictions_csv;
};
ExternalTest test_elsewhere(const Analysis& analysis, const TestStudy& test);

struct HeldOut {
  /// For each site: its `name`, a `summary`, the keys of the headline, and its details.
  Json sites;
  std::string predictions_csv;
};
std::optional<HeldOut> hold_out_sites(const Analysis& analysis);

struct SubgroupResult {
  std::string name;
  std::size_t participants = 0;
  Json figures;
};
std::vector<SubgroupResult> subgroups_of(const Analysis& analysis);

struct ExperimentFit {
  const Experiment* experiment = nullptr;
  const RecipeModel* model = nullptr;
  std::vector<std::string> targets;
  /// As `HeadlineTest::shown`; empty for a model of one measure at a time.
  std::vector<bool> shown;
  Json figures;
};
std::vector<ExperimentFit> run_experiments(const Analysis& analysis);
/// The experiments' `saved` model, trained on everyone.
Profile train_profile(const Analysis& analysis, const std::vector<ExperimentFit>& experiments);

struct MatchedResult {
  std::string covariate;
  Json figures;
};
std::optional<MatchedResult> match_subsample(const Analysis& analysis);

/// A table, and the held-out scores behind it, for setting against the clinical scales.
struct ScoredTable {
  Json table;
  /// By name, one for each of the headline's units.
  std::vector<std::pair<std::string, std::vector<double>>> scores;
};
ScoredTable compare_models(const Analysis& analysis);
ScoredTable describe_motor(const Analysis& analysis);
Json scale_correlations_json(const Analysis& analysis, const std::vector<const ScoredTable*>& tables);

/// Held-out `scores`, one for each of `units`, against a column of the sheet: `participants`, Pearson's `value`,
/// `interval` and `p_value`, and `spearman`. The variance is doubled, since the scores come from overlapping fits.
Json correlation_json(const Units& units, Values scores, const Variable& variable);

struct FeatureTests {
  /// Columns of the feature table, the smallest p-value first.
  Indices order;
  Json table;
};
FeatureTests test_features(const Analysis& analysis);
Json correlations_json(const Analysis& analysis, const FeatureTests& features);

/// Table 1: its rows for the covariates and the scales' totals, a table of such rows, and the cohort's own.
Json describe_people(const People& people, const Cohort& cohort);
Json table_one(const People& people, Json rows);
Json cohort_json(const Cohort& cohort, Progress& progress);
Json quality_json(const Analysis& analysis);
Json baselines_json(const Analysis& analysis, const std::optional<AddedValue>& added);
Json coefficients_json(const Analysis& analysis);
Json modalities_json(const Analysis& analysis);
Json confounders_json(const Analysis& analysis);
Json drivers_json(const Analysis& analysis);
Json shap_json(const Analysis& analysis);
Json sums_json(const Analysis& analysis);
Json selection_json(const Analysis& analysis);
Json synthetic_rows_json(const Analysis& analysis);
Json compared_recipes_json(const Analysis& analysis);
Json audit_json(const Analysis& analysis);

/// The typed results that the methods, the checklist and the saved model draw on.
struct Findings {
  Flow flow;
  HeadlineTest test;
  std::optional<ExternalTest> external;
  std::vector<SubgroupResult> subgroups;
  std::vector<ExperimentFit> experiments;
  std::optional<MatchedResult> matched;
  std::optional<HeldOut> held_out;
  ClinicalFindings clinical;
};

/// Sentences of the methods paragraph, in its order.
struct Methods {
  std::string participants;
  std::string outcome;
  std::string predictors;
  std::string model;
  std::string validation;
  std::string calibration;
  std::string interval;
  std::string tests;
  std::string software;

  std::string paragraph() const;
};
Methods methods_of(const Analysis& analysis, const Findings& findings);
Json checklist_json(const Analysis& analysis, const Findings& findings, const Methods& methods);

/// The settings in force, without paths, ids or speakers' names.
Json settings_json(const Analysis& analysis);

void note_giveaways(const Analysis& analysis);

}  // namespace inkling
