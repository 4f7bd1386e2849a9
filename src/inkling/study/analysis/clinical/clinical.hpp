/// The analyses that a clinical paper needs beside its headline. docs/statistics.md has their methods.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "inkling/study/analysis/analysis.hpp"

namespace inkling {

/// What the measures add to a model of the covariates, and of the sheet's columns that the recipe predicts from.
struct AddedValue {
  std::vector<std::string> columns;
  Evaluation baseline;
  std::string summary;
  Json figures;
};
std::optional<AddedValue> added_value(const Analysis& analysis);

// Each of these is null where the study does not allow it.

/// Each measure's difference between each pair of groups, adjusted for the covariates.
Json group_differences(const Analysis& analysis);
/// A severity scale within each diagnostic group.
Json severity_within_groups(const Analysis& analysis);
/// Each measure's yearly slope by group, from a mixed model.
Json yearly_slopes(const Analysis& analysis);
/// Those who stayed against those who left, at the start.
Json attrition(const Analysis& analysis);
/// Learning curves, and the people needed for a narrower interval.
Json sufficiency(const Analysis& analysis);

struct ClinicalFindings {
  std::optional<AddedValue> added;
  Json differences;
  Json severity;
  Json slopes;
  Json attrition;
  Json sufficiency;
};
ClinicalFindings clinical_findings(const Analysis& analysis);

/// Sentences for the methods paragraph.
std::vector<std::string> clinical_methods(const ClinicalFindings& findings);

}  // namespace inkling
