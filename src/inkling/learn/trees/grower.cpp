#include "inkling/learn/trees/grower.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "inkling/learn/trees/gain.hpp"
#include "inkling/stats/summary.hpp"

namespace inkling {
namespace {

template <class Gain>
class Grower {
 public:
  Grower(const Matrix& x, const Matrix& targets, const Growth& growth, TreeEnsemble& trees)
      : x_(x), growth_(growth), trees_(trees), gain_(targets), columns_(x.cols()), left_rows_(x.rows()) {
    std::iota(columns_.begin(), columns_.end(), 0);
    if (!growth.random_cuts) order_.emplace(x);
  }

  /// `prior` stands in for a target that none of the tree's rows has.
  void grow(std::span<const double> weights, std::span<const double> prior, Random& random) {
    rows_.clear();
    for (TreeRow row = 0; row < weights.size(); ++row) {
      if (weights[row] > 0) rows_.push_back(row);
    }
    const std::int32_t root = trees_.add_nodes(1);
    trees_.roots.push_back(root);
    std::ranges::copy(prior, trees_.values_of(root).begin());
    pending_.push_back({root, rows_, 0});
    while (!pending_.empty()) {
      const Pending node = pending_.back();
      pending_.pop_back();
      summary_ = gain_.enter(node.rows, weights, trees_.values_of(node.index));
      trees_.nodes[node.index].weight = summary_.weight;
      if (summary_.error == 0 || node.depth == growth_.depth || summary_.weight < 2 * least_leaf()) continue;
      const Cut cut = find_cut(node.rows, random);
      if (cut.column >= 0) divide(node, cut);
    }
  }

 private:
  struct Pending {
    std::int32_t index;
    std::span<TreeRow> rows;
    int depth;
  };
  struct Cut {
    std::int32_t column = -1;
    double threshold = 0;
    /// What the next must exceed: a little over this one's gain, so that rounding error settles no ties.
    double bar = -1;
  };

  double least_leaf() const { return growth_.leaf - 1e-9; }
  bool allowed(double left) const { return std::min(left, summary_.weight - left) >= least_leaf(); }
  double bar_after(double gain) const { return gain + 1e-10 * summary_.error; }

  Cut find_cut(std::span<const TreeRow> rows, Random& random) {
    Cut best;
    for (std::size_t i = 0; i < columns_.size() && best.bar < summary_.error; ++i) {
      if (i >= growth_.columns_tried && best.column >= 0) break;
      std::swap(columns_[i], columns_[i + random.below(columns_.size() - i)]);
      if (order_) {
        try_every_cut(columns_[i], rows, best);
      } else {
        try_random_cut(columns_[i], rows, random.uniform(), best);
      }
    }
    return best;
  }

  void try_every_cut(std::int32_t column, std::span<const TreeRow> rows, Cut& best) {
    const std::span<const double> values = view(x_, column);
    const std::span<const TreeRow> sorted = order_->sort(column, rows);
    auto left = gain_.tally();
    for (std::size_t i = 0; i + 1 < sorted.size(); ++i) {
      left.add(sorted[i]);
      if (!left.exceeds(best.bar)) continue;
      const double below = values[sorted[i]];
      const double above = values[sorted[i + 1]];
      if (below == above || !allowed(left.weight)) continue;
      const double middle = below / 2 + above / 2;
      best = {column, middle < above ? middle : below, bar_after(left.gain())};
    }
  }

  void try_random_cut(std::int32_t column, std::span<const TreeRow> rows, double along, Cut& best) {
    const std::span<const double> values = view(x_, column);
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    // From both ends at once, which halves the chain of comparisons.
    for (std::size_t i = 0; 2 * i < rows.size(); ++i) {
      const double first = values[rows[i]];
      const double last = values[rows[rows.size() - 1 - i]];
      const double lower = std::min(first, last);
      const double higher = std::max(last, first);
      least = std::min(least, lower);
      most = std::max(most, higher);
    }
    const double threshold = least + along * (most - least);
    if (threshold >= most) return;
    TreeRow* next = left_rows_.data();
    for (const TreeRow row : rows) {
      *next = row;
      next += values[row] <= threshold;
    }
    auto left = gain_.tally();
    for (const TreeRow row : std::span(left_rows_.data(), next)) left.add(row);
    if (left.exceeds(best.bar) && allowed(left.weight)) best = {column, threshold, bar_after(left.gain())};
  }

  void divide(const Pending& node, const Cut& cut) {
    const std::span<const double> values = view(x_, cut.column);
    std::size_t count = 0;
    for (TreeRow& row : node.rows) {
      const bool goes_left = values[row] <= cut.threshold;
      std::swap(row, node.rows[count]);
      count += goes_left;
    }
    const std::int32_t left = trees_.add_nodes(2);
    trees_.nodes[node.index] = {cut.threshold, summary_.weight, cut.column, left};
    for (const std::int32_t child : {left, left + 1}) {
      std::ranges::copy(trees_.values_of(node.index), trees_.values_of(child).begin());
    }
    pending_.push_back({left + 1, node.rows.subspan(count), node.depth + 1});
    pending_.push_back({left, node.rows.first(count), node.depth + 1});
  }

  const Matrix& x_;
  const Growth& growth_;
  TreeEnsemble& trees_;
  Gain gain_;
  std::optional<ColumnOrder> order_;
  std::vector<std::int32_t> columns_;
  std::vector<TreeRow> left_rows_;
  std::vector<TreeRow> rows_;
  std::vector<Pending> pending_;
  NodeSummary summary_;
};

}  // namespace

EstimatorPtr grow_trees(const Problem& problem, const Growth& growth, const RowSampler& sample, Random random) {
  const Matrix targets = problem.score_targets();
  auto trees = std::make_shared<TreeEnsemble>();
  trees->width = targets.cols();
  trees->scale = 1.0 / growth.trees;
  trees->link = problem.classes() ? Link::probability : Link::identity;
  std::vector<double> prior(targets.cols());
  for (Index k = 0; k < targets.cols(); ++k) prior[k] = weighted_mean(view(targets, k), view(problem.weights));

  const auto grow_all = [&](auto grower) {
    std::vector<double> weights(targets.rows());
    for (int tree = 0; tree < growth.trees; ++tree) {
      sample(random, weights);
      grower.grow(weights, prior, random);
    }
  };
  if (targets.cols() == 1) {
    grow_all(Grower<OneTargetGain>(problem.x, targets, growth, *trees));
  } else {
    grow_all(Grower<SeveralTargetsGain>(problem.x, targets, growth, *trees));
  }
  return trees;
}

}  // namespace inkling
