/// How much a cut lowers the weighted squared error of a node. On classes coded 0 and 1, that is the Gini criterion.
/// Each class here is told a node's rows, and gives a `Tally` to which the rows on the left of a cut are added.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "inkling/base/missing.hpp"
#include "inkling/learn/trees/column_order.hpp"

namespace inkling {

struct NodeSummary {
  double weight = 0;
  /// The squared error, which is the most that a cut can gain. Exactly 0 when the targets are all alike.
  double error = 0;
};

/// A row's weight, and that times its distance from the node's mean.
struct GainTerm {
  double weight = 0;
  double deviation = 0;
};

/// Fills `terms[row * stride]` for one target, whose mean is left as it is if no row has a value.
inline NodeSummary summarise_target(std::span<const double> target, std::span<const TreeRow> rows,
                                    std::span<const double> weights, double& mean, GainTerm* terms, Index stride) {
  NodeSummary node;
  double sum = 0;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  for (const TreeRow row : rows) {
    if (is_missing(target[row])) continue;
    node.weight += weights[row];
    sum += weights[row] * target[row];
    least = std::min(least, target[row]);
    most = std::max(most, target[row]);
  }
  if (node.weight > 0) mean = least == most ? least : sum / node.weight;
  for (const TreeRow row : rows) {
    const double distance = target[row] - mean;
    terms[row * stride] = is_missing(distance) ? GainTerm{} : GainTerm{weights[row], weights[row] * distance};
    if (!is_missing(distance)) node.error += weights[row] * distance * distance;
  }
  return node;
}

class OneTargetGain {
 public:
  struct Tally {
    void add(TreeRow row) {
      weight += terms[row].weight;
      deviation += terms[row].deviation;
    }
    bool exceeds(double bar) const { return deviation * deviation * total > bar * weight * (total - weight); }
    double gain() const { return deviation * deviation * total / (weight * (total - weight)); }

    const GainTerm* terms;
    double total;
    double weight = 0;
    double deviation = 0;
  };

  explicit OneTargetGain(const Matrix& targets) : target_(view(targets, 0)), terms_(targets.rows()) {}

  NodeSummary enter(std::span<const TreeRow> rows, std::span<const double> weights, std::span<double> means) {
    const NodeSummary node = summarise_target(target_, rows, weights, means[0], terms_.data(), 1);
    total_ = node.weight;
    return node;
  }

  Tally tally() const { return {terms_.data(), total_}; }

 private:
  std::span<const double> target_;
  std::vector<GainTerm> terms_;
  double total_ = 0;
};

/// The sum over several targets, each on the rows that have it.
class SeveralTargetsGain {
 public:
  struct Tally {
    void add(TreeRow row) {
      weight += weights[row];
      for (std::size_t k = 0; k < sums.size(); ++k) {
        sums[k].weight += terms[row * sums.size() + k].weight;
        sums[k].deviation += terms[row * sums.size() + k].deviation;
      }
    }
    bool exceeds(double bar) const { return gain() > bar; }
    double gain() const {
      double gain = 0;
      for (std::size_t k = 0; k < sums.size(); ++k) {
        const double balance = sums[k].weight * (totals[k] - sums[k].weight);
        if (balance > 1e-12) gain += sums[k].deviation * sums[k].deviation * totals[k] / balance;
      }
      return gain;
    }

    const GainTerm* terms;
    const double* totals;
    const double* weights;
    std::span<GainTerm> sums;
    double weight = 0;
  };

  explicit SeveralTargetsGain(const Matrix& targets)
      : targets_(targets), terms_(targets.size()), totals_(targets.cols()), sums_(targets.cols()) {}

  NodeSummary enter(std::span<const TreeRow> rows, std::span<const double> weights, std::span<double> means) {
    weights_ = weights.data();
    NodeSummary node;
    for (const TreeRow row : rows) node.weight += weights[row];
    for (Index k = 0; k < targets_.cols(); ++k) {
      const NodeSummary one = summarise_target(view(targets_, k), rows, weights, means[k], &terms_[k], targets_.cols());
      totals_[k] = one.weight;
      node.error += one.error;
    }
    return node;
  }

  Tally tally() {
    std::ranges::fill(sums_, GainTerm{});
    return {terms_.data(), totals_.data(), weights_, sums_};
  }

 private:
  const Matrix& targets_;
  std::vector<GainTerm> terms_;
  std::vector<double> totals_;
  std::vector<GainTerm> sums_;
  const double* weights_ = nullptr;
};

}  // namespace inkling
