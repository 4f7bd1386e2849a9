#include "inkling/learn/trees/shap.hpp"

#include <algorithm>

#include "inkling/base/missing.hpp"
#include "inkling/learn/algebra.hpp"
#include "inkling/learn/composites/pipeline.hpp"
#include "inkling/learn/trees/ensemble.hpp"

namespace inkling {
namespace {

/// A column on the way from the root to a node.
struct PathColumn {
  Index column;
  /// The share of the flow that comes this way when the column is left out, and when it is known.
  double unknown_share;
  double known_share;
  /// The Shapley weight of the subsets with as many known columns as this entry's position.
  double weight;
};
using ShapPath = std::vector<PathColumn>;

void extend_path(ShapPath& path, PathColumn added) {
  const auto size = static_cast<double>(path.size() + 1);
  added.weight = path.empty() ? 1 : 0;
  path.push_back(added);
  for (Index i = std::ssize(path) - 2; i >= 0; --i) {
    path[i + 1].weight += added.known_share * path[i].weight * (i + 1) / size;
    path[i].weight *= added.unknown_share * (size - 1 - i) / size;
  }
}

/// Calls `use(i, weight)` with the weights that the path would have without `removed`.
void unwound_weights(const ShapPath& path, PathColumn removed, const auto& use) {
  const auto size = static_cast<double>(path.size());
  double carried = path.back().weight;
  for (Index i = std::ssize(path) - 2; i >= 0; --i) {
    const double unknown = removed.unknown_share * (size - 1 - i) / size;
    const double weight =
        removed.known_share > 0 ? carried * size / ((i + 1) * removed.known_share) : path[i].weight / unknown;
    carried = path[i].weight - weight * unknown;
    use(i, weight);
  }
}

void unwind_path(ShapPath& path, Index at) {
  ShapPath rest(path.size() - 1);
  unwound_weights(path, path[at], [&](Index i, double weight) {
    rest[i] = path[i < at ? i : i + 1];
    rest[i].weight = weight;
  });
  path = std::move(rest);
}

struct ShapWalk {
  const TreeEnsemble& trees;
  const Matrix& x;
  Index score;

  double share_of(Index child, Index left) const {
    return trees.nodes[child].weight / (trees.nodes[left].weight + trees.nodes[left + 1].weight);
  }

  double mean_below(Index at) const {
    const Index left = trees.nodes[at].left;
    if (left == 0) return trees.scale * trees.values[at * trees.width + score];
    return share_of(left, left) * mean_below(left) + share_of(left + 1, left) * mean_below(left + 1);
  }

  void visit(Index at, Index row, ShapPath path, PathColumn arrival, Matrix& values) const {
    if (arrival.unknown_share == 0 && arrival.known_share == 0) return;
    extend_path(path, arrival);
    const TreeNode& node = trees.nodes[at];
    if (node.left == 0) {
      for (const PathColumn& step : std::span(path).subspan(1)) {
        double total = 0;
        unwound_weights(path, step, [&](Index, double weight) { total += weight; });
        values(row, step.column) += total * (step.known_share - step.unknown_share) * mean_below(at);
      }
      return;
    }
    PathColumn before{node.column, 1, 1};
    if (const auto met = std::ranges::find(path, node.column, &PathColumn::column); met != path.end()) {
      before = *met;
      unwind_path(path, met - path.begin());
    }
    const double value = x(row, node.column);
    const Index taken = node.child_for(value);
    for (const Index child : {node.left, node.left + 1}) {
      visit(child, row, path,
            {node.column, before.unknown_share * share_of(child, node.left), child == taken ? before.known_share : 0},
            values);
    }
  }
};

std::optional<Explanation> explain_model(const FittedModel& model, const Predictors& rows) {
  const Matrix zeros = Matrix::Zero(rows.rows(), model.inputs);
  Explanation explanation{rows.columns, std::vector(model.names.size(), ShapValues{missing, zeros})};
  const Matrix x = pick_columns(rows.values, model.used);
  for (const FittedModel::Part& part : model.parts) {
    const auto* trees = dynamic_cast<const TreeEnsemble*>(part.estimator.get());
    if (part.estimator && !trees) return std::nullopt;
    for (Index i = 0; i < std::ssize(part.outputs); ++i) {
      ShapValues& output = explanation.outputs[part.outputs[i]];
      if (!trees) {
        output.base = part.constant[i];
        continue;
      }
      // Two boosted classes have one score: the log odds of the second.
      const double sign = trees->width < std::ssize(part.outputs) && i == 0 ? -1 : 1;
      const ShapValues own = tree_shap(*trees, x, std::min(i, trees->width - 1));
      output.base = sign * own.base;
      for (Index j = 0; j < x.cols(); ++j) output.values.col(model.used[j]) = sign * own.values.col(j);
    }
  }
  return explanation;
}

}  // namespace

ShapValues tree_shap(const TreeEnsemble& trees, const Matrix& x, Index score) {
  const ShapWalk walk{trees, x, score};
  ShapValues shap{0, Matrix::Zero(x.rows(), x.cols())};
  for (const Index root : trees.roots) {
    shap.base += walk.mean_below(root);
    for (Index row = 0; row < x.rows(); ++row) walk.visit(root, row, {}, {-1, 1, 1}, shap.values);
  }
  return shap;
}

std::optional<Explanation> explain_trees(const Fitted& model, const Predictors& rows) {
  if (const auto* last = dynamic_cast<const FittedModel*>(&model)) return explain_model(*last, rows);
  const auto* pipeline = dynamic_cast<const FittedPipeline*>(&model);
  if (!pipeline) return std::nullopt;
  Predictors prepared = rows;
  for (const FittedPtr& part : std::span(pipeline->parts).first(pipeline->parts.size() - 1))
    prepared = part->apply(prepared);
  return explain_trees(*pipeline->parts.back(), prepared);
}

}  // namespace inkling
