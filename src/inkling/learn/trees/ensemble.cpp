#include "inkling/learn/trees/ensemble.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "inkling/base/missing.hpp"

namespace inkling {

std::int32_t TreeEnsemble::add_nodes(int count) {
  const auto first = static_cast<std::int32_t>(nodes.size());
  nodes.resize(nodes.size() + count);
  values.resize(nodes.size() * width);
  return first;
}

Matrix TreeEnsemble::predict(const Matrix& x) const {
  Matrix scores = Matrix::Zero(x.rows(), width);
  std::vector<std::int32_t> reached(x.rows());
  std::vector<std::int32_t> moving(x.rows());
  for (const Index root : roots) {
    std::ranges::fill(reached, root);
    std::iota(moving.begin(), moving.end(), 0);
    // All the rows go down a level together, so that none waits for its own last comparison.
    for (Index count = nodes[root].left == 0 ? 0 : x.rows(); count > 0;) {
      for (const std::int32_t row : std::span(moving).first(std::exchange(count, 0))) {
        const TreeNode& node = nodes[reached[row]];
        const double value = x(row, node.column);
        reached[row] = node.child_for(value);
        moving[count] = row;
        count += nodes[reached[row]].left != 0;
      }
    }
    for (Index k = 0; k < width; ++k) {
      for (Index row = 0; row < x.rows(); ++row) scores(row, k) += values[reached[row] * width + k];
    }
  }
  scores *= scale;
  return apply_link(link, std::move(scores));
}

Json TreeEnsemble::save() const {
  std::vector<double> thresholds;
  std::vector<double> weights;
  Indices columns;
  Indices lefts;
  Indices missing_lefts;
  for (const TreeNode& node : nodes) {
    thresholds.push_back(node.threshold);
    weights.push_back(node.weight);
    columns.push_back(node.column);
    lefts.push_back(node.left);
    missing_lefts.push_back(node.missing_goes_left);
  }
  Saving saving;
  saving.vector("thresholds", thresholds).vector("weights", weights).indices("columns", columns);
  saving.indices("lefts", lefts).indices("missing_lefts", missing_lefts).indices("roots", roots);
  return saving.vector("values", values).number("scale", scale).index("link", static_cast<Index>(link)).done();
}

EstimatorPtr load_tree_ensemble(const Saved& saved, Shape shape) {
  auto trees = std::make_shared<TreeEnsemble>();
  trees->link = load_link(saved, shape.outputs);
  trees->width = score_count(trees->link, shape.outputs);
  trees->scale = saved.number("scale");
  const Vector thresholds = saved.vector("thresholds");
  const Index count = thresholds.size();
  const Vector weights = saved.vector("weights", count);
  const Vector values = saved.vector("values", count * trees->width);
  const Indices columns = saved.indices("columns", shape.inputs);
  const Indices lefts = saved.indices("lefts", count);
  const Indices missing_lefts = saved.indices("missing_lefts", 2);
  for (const Indices* list : {&columns, &lefts, &missing_lefts}) expect_intact(std::ssize(*list) == count, "nodes");
  for (Index i = 0; i < count; ++i) {
    expect_intact(lefts[i] == 0 || (lefts[i] > i && lefts[i] + 1 < count), "lefts");
    trees->nodes.push_back({thresholds[i], weights[i], static_cast<std::int32_t>(columns[i]),
                            static_cast<std::int32_t>(lefts[i]), missing_lefts[i] == 1});
  }
  trees->values.assign(values.begin(), values.end());
  trees->roots = saved.indices("roots", count);
  return trees;
}

}  // namespace inkling
