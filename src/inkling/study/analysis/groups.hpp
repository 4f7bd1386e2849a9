#pragma once

#include <string>
#include <vector>

#include "inkling/base/json.hpp"
#include "inkling/evaluation/units.hpp"
#include "inkling/study/cohort/cohort.hpp"

namespace inkling {

/// The cohort with an entry for each person, or for each of their classes where that varies.
struct People {
  std::vector<Indices> rows;
  /// The classes, or one group of everyone.
  std::vector<std::string> group_names;
  std::vector<Index> groups;
  /// Tests need independent cases, so they take one entry of each person.
  std::vector<bool> tested;
  /// For numbers: each person's mean of the first target.
  std::vector<double> levels;

  /// Each person's mean.
  std::vector<double> numbers(std::span<const double> by_row) const;
  /// Each person's first known label.
  std::vector<double> labels(std::span<const double> by_row) const;
  /// With the entries that are not `tested` missing.
  std::vector<double> once_each(std::vector<double> by_person) const;
  /// The values that are present, by group.
  std::vector<std::vector<double>> by_group(const std::vector<double>& by_person) const;
};

People people_of(const Dataset& data);

/// A number's summary in each group, and its test against the outcome.
struct NumberSummary {
  /// The values that are present, by group.
  std::vector<std::vector<double>> groups;
  std::size_t absent = 0;
  /// The AUC for two classes, and Spearman's correlation for a number.
  double effect = missing;
  double p_value = missing;

  /// Over everyone, each person once.
  std::vector<double> total;

  Json json() const;
  /// With the total, and the standardised difference.
  Json table_row() const;
};

NumberSummary describe_number(const People& people, std::span<const double> by_row);

/// The difference of the second group from the first, over their root mean variance; with more groups, the largest.
double standardised_difference(const std::vector<std::vector<double>>& groups);

/// How many positions have a value in both.
double complete_pairs(std::span<const double> a, std::span<const double> b);

/// A column for each number and each label of these variables, with a value for each of the cohort's rows.
Matrix coded(const std::vector<const Variable*>& variables, const Cohort& cohort);

std::vector<std::string> names_of(const std::vector<const Variable*>& variables);

/// Those that anyone has a value for.
std::vector<const Variable*> covariates_of(const Cohort& cohort);

}  // namespace inkling
