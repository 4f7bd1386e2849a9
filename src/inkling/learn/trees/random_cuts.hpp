#pragma once

#include <array>
#include <span>
#include <vector>

#include "inkling/learn/trees/column_order.hpp"

namespace inkling {

/// Operators work on each element.
using FourDoubles = double __attribute__((vector_size(32)));

/// A row's weight, and that times its distance from the node's mean.
struct GainTerm {
  double weight = 0;
  double deviation = 0;
};

/// A random cut in each of several columns, worked out side by side. Most nodes have few rows, so a column at a time
/// would spend longer starting and ending loops than in them.
class RandomCuts {
 public:
  static constexpr std::size_t lanes = 8;

  /// A number for each column.
  struct alignas(32) Lanes {
    double operator[](std::size_t lane) const { return lane < 4 ? low[lane] : high[lane - 4]; }

    FourDoubles low;
    FourDoubles high;
  };
  struct Sums {
    GainTerm operator[](std::size_t lane) const { return {weight[lane], deviation[lane]}; }

    Lanes weight;
    Lanes deviation;
  };

  explicit RandomCuts(const Matrix& x) : x_(x), values_(x.rows()) {}

  /// Cuts each of up to `lanes` columns that share of the way `along` the range of these rows.
  void place(std::span<const std::int32_t> columns, const std::array<double, lanes>& along,
             std::span<const TreeRow> rows);
  double threshold(std::size_t lane) const { return thresholds_[lane]; }
  /// False where all the rows would go left.
  bool divides(std::size_t lane) const { return thresholds_[lane] < most_[lane]; }
  /// Of `terms[row * stride]`, over the rows on the left of each cut.
  void sum_left(const GainTerm* terms, Index stride, Sums& sums) const;

 private:
  const Matrix& x_;
  std::span<const TreeRow> rows_;
  /// For each of `rows_`.
  std::vector<Lanes> values_;
  Lanes thresholds_{};
  Lanes most_{};
};

}  // namespace inkling
