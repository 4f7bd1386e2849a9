#include "inkling/study/analysis/clinical/clinical.hpp"

#include <fmt/format.h>

#include "inkling/base/text.hpp"

namespace inkling {

ClinicalFindings clinical_findings(const Analysis& analysis) {
  ClinicalFindings findings;
  findings.added = added_value(analysis);
  findings.differences = group_differences(analysis);
  findings.severity = severity_within_groups(analysis);
  findings.slopes = yearly_slopes(analysis);
  findings.attrition = attrition(analysis);
  findings.sufficiency = sufficiency(analysis);
  return findings;
}

std::vector<std::string> clinical_methods(const ClinicalFindings& findings) {
  std::vector<std::string> sentences;
  if (findings.added) {
    sentences.push_back(
        fmt::format("Added value was the difference, on the same folds, between a penalised regression on {} and the "
                    "same with the model's inner out-of-fold score.",
                    list_of(findings.added->columns)));
  }
  if (!findings.differences.is_null()) {
    sentences.emplace_back(
        "Groups were compared by least squares on the group and any covariates, with HC3 standard errors.");
  }
  if (!findings.slopes.is_null()) {
    sentences.emplace_back(
        "Yearly slopes came from linear mixed models fitted by REML, with a random intercept and, where its variance "
        "could be estimated, a random slope for each person, and Satterthwaite's degrees of freedom.");
  }
  return sentences;
}

}  // namespace inkling
