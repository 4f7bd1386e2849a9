#pragma once

#include <optional>
#include <vector>

#include "inkling/base/json.hpp"
#include "inkling/dataset/dataset.hpp"

namespace inkling {

/// What the training data looked like, for telling when a new row is unlike them. The limits are set so that about one
/// in twenty people like the training participants is marked.
struct Familiarity {
  std::vector<double> means;
  std::vector<double> sds;
  /// On the largest standard score of a row, and on their root mean square.
  double largest_limit = 0;
  double overall_limit = 0;

  /// The most unusual column, when the row is past either limit.
  std::optional<Index> unusual_column(const Matrix& values, Index row) const;
};

Familiarity learn_familiarity(const Predictors& training);

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Familiarity, means, sds, largest_limit, overall_limit)

}  // namespace inkling
