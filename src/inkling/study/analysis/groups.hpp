#pragma once

#include <string>
#include <vector>

#include "inkling/base/json.hpp"
#include "inkling/evaluation/units.hpp"
#include "inkling/study/cohort.hpp"

namespace inkling {

/// The cohort with one entry for each person, for tests whose cases must be independent.
struct People {
  std::vector<Indices> rows;
  /// The classes, or one group of everyone. A person whose class varies is in that of their first row.
  std::vector<std::string> group_names;
  std::vector<Index> groups;
  /// For numbers: each person's mean of the first target.
  std::vector<double> levels;

  /// Each person's mean.
  std::vector<double> numbers(std::span<const double> by_row) const;
  /// Each person's first known label.
  std::vector<double> labels(std::span<const double> by_row) const;
  /// The values that are present, by group.
  std::vector<std::vector<double>> by_group(const std::vector<double>& by_person) const;
};

People people_of(const Dataset& data);

/// A number's summary in each group, and its test against the outcome: `groups`, `effect` and `p_value`. The effect is
/// the AUC for two classes, and Spearman's correlation for a number.
Json describe_number(const People& people, std::span<const double> by_row);

/// The declared covariates, then any other column named age, sex, gender or site.
std::vector<const Variable*> covariates_of(const Cohort& cohort);

/// Past this, labels are more likely names or notes than groups, and they stay out of the report.
inline constexpr std::size_t most_levels_shown = 12;

}  // namespace inkling
