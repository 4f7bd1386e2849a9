#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "inkling/study/cohort/measuring.hpp"

namespace inkling {

struct PersonHoldings {
  std::string participant;
  bool in_sheet = false;
  /// By kind.
  std::map<std::string, double> amounts;
  std::map<std::string, std::set<Day>> days;
};

struct PersonResult {
  std::vector<MeasuredRow> rows;
  std::optional<Exclusion> exclusion;
  ReadTotals read;
  PersonHoldings holdings;
  /// By kind, before the request's selection.
  std::map<std::string, Inventory> inventories;
};

using ResultsByPerson = std::map<std::string, PersonResult>;

/// Has the owners of these files measured in other processes.
using MeasureElsewhere = std::function<ResultsByPerson(const FilesByPerson&)>;

struct Purpose {
  /// The study's rule and outcome apply.
  bool labelled = false;
  /// The study's rule applies, though its outcome does not.
  bool by_rule = false;
  /// For `check`: every kind and every person is read, and nothing is measured.
  bool survey = false;
  MeasureElsewhere elsewhere;
};

/// Everything that one pass over a study learns.
struct Census {
  /// Without its outcome.
  Cohort cohort;
  /// For each row, where the sheet has its predictors and, if labelled, its outcome.
  std::vector<UsableVisit> visits;
  std::vector<PersonHoldings> people;
  std::vector<std::string> near_misses;
};

/// Reads each person, assigns their recordings to rows, and measures those.
Census take_census(const Study& study, const Request& request, const Purpose& purpose, Progress& progress);

/// What `gather_everyone` would learn of each of these people.
std::vector<PersonResult> measure_people(const Study& study, const Request& request,
                                         const std::vector<std::string>& ids, Progress& progress);

Cohort gather_everyone(const Study& study, const Request& request, const MeasureElsewhere& elsewhere,
                       Progress& progress);

/// Gives the cohort its outcome. Nobody left, or too few classes, is a DataError.
void add_outcome(const Study& study, Census& census, Progress& progress);

/// The sheet's columns at each row, and which are covariates.
void add_variables(const Study& study, const std::vector<MeasuredRow>& rows, Cohort& cohort, Progress& progress);

}  // namespace inkling
