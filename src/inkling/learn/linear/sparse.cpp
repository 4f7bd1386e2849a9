#include "inkling/learn/linear/sparse.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/learn/algebra.hpp"

namespace inkling {
namespace {

/// How far a coefficient is from optimal: the smallest slope of the objective there.
double sparse_violation(double coefficient, double gradient, double penalty) {
  if (coefficient == 0) return std::max(std::abs(gradient) - penalty, 0.0);
  return std::abs(gradient + std::copysign(penalty, coefficient));
}

class SparseSolver {
 public:
  SparseSolver(const Matrix& x, const Vector& weights, const Vector& penalties, Loss loss, Matrix target)
      : x_(x),
        weights_(weights),
        penalties_(penalties),
        loss_(loss),
        target_(std::move(target)),
        coefficients_(Vector::Zero(x.cols())),
        scores_(Matrix::Zero(x.rows(), 1)),
        curved_(x.rows(), x.cols()),
        curvatures_(x.cols()),
        units_(x.cols()) {
    for (Index j = 0; j < x.cols(); ++j) units_[j] = 1 / std::max(x.col(j).norm(), 1e-150);
    working_.reserve(x.cols());
  }

  Vector solve() {
    double tolerance = 0;
    for (int iteration = 0; iteration < 200; ++iteration) {
      const double violation = find_working_set();
      if (iteration == 0) tolerance = std::min(1e-5 * violation, 1e-3 * penalties_[0] * units_.minCoeff());
      if (violation <= tolerance) break;
      descend(std::max(0.2 * violation, 0.5 * tolerance));
      if (!take_step()) break;
    }
    return coefficients_;
  }

 private:
  /// The coefficients that are in use or would move; gives the worst violation.
  double find_working_set() {
    derivatives_.update(loss_, target_, scores_);
    residuals_ = derivatives_.first.col(0).cwiseProduct(weights_);
    row_curvatures_ = derivatives_.second.col(0).cwiseMax(1e-6).cwiseProduct(weights_);
    working_.clear();
    double worst = 0;
    for (Index j = 0; j < x_.cols(); ++j) {
      const double violation = sparse_violation(coefficients_[j], x_.col(j).dot(residuals_), penalties_[j]);
      if (violation == 0 && coefficients_[j] == 0) continue;
      worst = std::max(worst, violation * units_[j]);
      curved_.col(j) = x_.col(j).cwiseProduct(row_curvatures_);
      curvatures_[j] = std::max(curved_.col(j).dot(x_.col(j)), 1e-300);
      working_.push_back(j);
    }
    return worst;
  }

  /// Minimises the quadratic model of the loss, into `proposal_`.
  void descend(double tolerance) {
    proposal_ = coefficients_;
    for (int sweep = 0; sweep < 100; ++sweep) {
      double worst = 0;
      for (const Index j : working_) {
        const double gradient = x_.col(j).dot(residuals_);
        const double violation = sparse_violation(proposal_[j], gradient, penalties_[j]);
        if (violation == 0) continue;
        worst = std::max(worst, violation * units_[j]);
        const double free = proposal_[j] * curvatures_[j] - gradient;
        const double next = std::copysign(std::max(std::abs(free) - penalties_[j], 0.0), free) / curvatures_[j];
        residuals_ += (next - proposal_[j]) * curved_.col(j);
        proposal_[j] = next;
      }
      if (worst <= tolerance) break;
    }
  }

  double objective(const Matrix& scores, const Vector& coefficients) const {
    return total_loss(loss_, target_, scores, weights_) + coefficients.cwiseAbs().dot(penalties_);
  }

  /// Moves towards the proposal, halving the step until the objective falls.
  bool take_step() {
    const double before = objective(scores_, coefficients_);
    trial_ = scores_;
    for (const Index j : working_) trial_.col(0) += (proposal_[j] - coefficients_[j]) * x_.col(j);
    for (int halving = 0; halving < 30; ++halving) {
      if (objective(trial_, proposal_) < before) {
        scores_.swap(trial_);
        coefficients_.swap(proposal_);
        return true;
      }
      trial_ = 0.5 * trial_ + 0.5 * scores_;
      proposal_ = 0.5 * proposal_ + 0.5 * coefficients_;
    }
    return false;
  }

  const Matrix& x_;
  const Vector& weights_;
  const Vector& penalties_;
  Loss loss_;
  Matrix target_;
  Vector coefficients_;
  Matrix scores_;
  /// Each working column times the rows' curvatures, and its own curvature.
  Matrix curved_;
  Vector curvatures_;
  /// Make violations comparable between columns in different units.
  Vector units_;
  Indices working_;
  Derivatives derivatives_;
  Vector residuals_;
  Vector row_curvatures_;
  Vector proposal_;
  Matrix trial_;
};

}  // namespace

Coefficients fit_sparse(const Matrix& x, const Vector& weights, Loss loss, const Matrix& targets, double penalty,
                        bool free_intercept) {
  const Index columns = x.cols();
  const Vector centre = free_intercept ? weighted_means(x, weights) : Vector::Zero(columns);
  Matrix design = Matrix::Ones(x.rows(), columns + 1);
  for (Index j = 0; j < columns; ++j) design.col(j) = x.col(j).array() - centre[j];
  Vector penalties = Vector::Constant(columns + 1, penalty);
  if (free_intercept) penalties[columns] = 0;

  Coefficients result{Matrix(columns, targets.cols()), Vector(targets.cols())};
  for (Index k = 0; k < targets.cols(); ++k) {
    const Vector solution = SparseSolver(design, weights, penalties, loss, targets.col(k)).solve();
    result.slopes.col(k) = solution.head(columns);
    result.intercepts[k] = solution[columns] - result.slopes.col(k).dot(centre);
  }
  return result;
}

}  // namespace inkling
