/// Checks and summaries of training rows that several steps start with.
#pragma once

#include <string_view>
#include <vector>

#include "inkling/dataset/dataset.hpp"

namespace inkling {

/// A DataError that names the column, if any value is missing or infinite.
void expect_complete(const Predictors& rows, std::string_view step);

/// A DataError if the outcome is a number.
void expect_classes(const Outcome& outcome, std::string_view step);

/// Whether the values differ by more than rounding error. Missing ones are skipped.
bool varies(std::span<const double> values);
Indices varying_columns(const Matrix& x);

struct PresentClasses {
  /// Ascending indices into `Outcome::names`.
  Indices classes;
  /// Each row's index into `classes`.
  Indices labels;
};
PresentClasses present_classes(const Outcome& outcome);

struct Weighted {
  double value;
  double weight;
};

/// Replaces `sorted` with the values that are present, ascending.
void sort_present(std::span<const double> values, const Vector& weights, std::vector<Weighted>& sorted);

/// The mean of one person's worth of weight, taken `probability` of the way along. With a row to a person this is
/// NumPy's quantile, and splitting a row into copies changes nothing.
double weighted_quantile(const std::vector<Weighted>& sorted, double probability);

}  // namespace inkling
