#pragma once

#include <cstdint>
#include <vector>

#include "inkling/base/missing.hpp"
#include "inkling/learn/model.hpp"

namespace inkling {

struct TreeNode {
  /// A row goes left when its value is at most this.
  double threshold = 0;
  /// Of the training rows that reached it.
  double weight = 0;
  std::int32_t column = 0;
  /// The right child follows the left, and both come after their parent. 0 marks a leaf.
  std::int32_t left = 0;
  bool missing_goes_left = false;

  std::int32_t child_for(double value) const {
    return left + (is_missing(value) ? !missing_goes_left : value > threshold);
  }
};

/// A tree, a forest or boosted trees: scores are `scale` times the sum of the values of the leaves that a row reaches.
struct TreeEnsemble final : Estimator {
  Matrix predict(const Matrix& x) const override;
  Json save() const override;

  /// Adds `count` leaves with values of zero, and gives the index of the first.
  std::int32_t add_nodes(int count);
  std::span<double> values_of(Index node) { return {values.data() + node * width, static_cast<std::size_t>(width)}; }

  std::vector<TreeNode> nodes;
  Indices roots;
  /// `width` for each node.
  std::vector<double> values;
  Index width = 1;
  double scale = 1;
  Link link = Link::identity;
};

EstimatorPtr load_tree_ensemble(const Saved& saved, Shape shape);

}  // namespace inkling
