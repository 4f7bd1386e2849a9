#pragma once

#include <optional>
#include <vector>

#include "inkling/learn/step.hpp"

namespace inkling {

struct TreeEnsemble;

/// One score split among the columns: for each row, `base` plus its `values` is the score. For boosted classes that
/// is a log odds.
struct ShapValues {
  double base = 0;
  /// Rows by columns.
  Matrix values;
};

/// Exact Shapley values by TreeSHAP (Lundberg et al. 2020, algorithm 2): a column that is left out follows both
/// branches, weighted as in training.
ShapValues tree_shap(const TreeEnsemble& trees, const Matrix& x, Index score);

struct Explanation {
  /// Those that the trees were given.
  std::vector<Column> columns;
  /// One for each class or target.
  std::vector<ShapValues> outputs;
};

/// None unless the model is trees, alone or at the end of a pipeline.
std::optional<Explanation> explain_trees(const Fitted& model, const Predictors& rows);

}  // namespace inkling
