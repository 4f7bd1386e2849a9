#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "inkling/study/measuring.hpp"

namespace inkling {

struct Purpose {
  /// The study's rule and outcome apply.
  bool labelled = false;
  /// For `check`: every kind and every person is read, and nothing is measured.
  bool survey = false;
};

struct PersonHoldings {
  std::string participant;
  bool in_sheet = false;
  /// By kind.
  std::map<std::string, double> amounts;
  std::map<std::string, std::set<Day>> days;
};

/// Everything that one pass over a study learns.
struct Gathering {
  /// Without its outcome.
  Cohort cohort;
  /// For each row, the sheet's row that gives its outcome; null unless labelled.
  std::vector<const SheetRow*> outcome_rows;
  std::vector<PersonHoldings> people;
  std::vector<std::string> near_misses;
};

Gathering gather(const Study& study, const Request& request, Purpose purpose, Progress& progress);

/// Gives the cohort its outcome. Nobody left, or too few classes, is a DataError.
void add_outcome(const Study& study, Gathering& gathering);

/// The sheet's columns at each row, and which are covariates.
void add_variables(const Study& study, const std::vector<MeasuredRow>& rows, Cohort& cohort, Progress& progress);

}  // namespace inkling
