#include "inkling/learn/linear/smooth.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/learn/algebra.hpp"
#include "inkling/learn/linear/line_search.hpp"

namespace inkling {
namespace {

/// A position, direction or gradient: the slopes' coordinates, their image under `Design::push`, and the intercepts.
struct SmoothPoint {
  SmoothPoint(const Design& design, Index scores)
      : slopes(Matrix::Zero(design.gram().rows(), scores)),
        pushed(Matrix::Zero(design.weights().size(), scores)),
        intercepts(Vector::Zero(scores)) {}

  /// Becomes keep × this + share × other.
  void blend(double keep, double share, const SmoothPoint& other) {
    slopes = keep * slopes + share * other.slopes;
    pushed = keep * pushed + share * other.pushed;
    intercepts = keep * intercepts + share * other.intercepts;
  }

  Matrix slopes;
  Matrix pushed;
  Vector intercepts;
};

class SmoothSolver {
 public:
  SmoothSolver(const Design& design, Loss loss, const Matrix& targets, double penalty)
      : design_(design),
        loss_(loss),
        targets_(targets),
        penalty_(penalty),
        position_(design, targets.cols()),
        scores_(Matrix::Zero(targets.rows(), targets.cols())),
        change_(scores_),
        scratch_(scores_) {}

  Coefficients solve() {
    const double typical_curvature = loss_ == Loss::logistic ? 0.1 : 0.5;
    Matrix system = typical_curvature * design_.gram();
    system.diagonal().array() += penalty_;
    factorise(system);
    const double people = design_.weights().sum();
    const double intercept_rate = design_.centred() ? 1 / (typical_curvature * people) : 0;

    SmoothPoint gradient = position_;
    SmoothPoint steepest = position_;
    SmoothPoint direction = position_;
    derivatives_.update(loss_, targets_, scores_);
    double last_size = HUGE_VAL;
    for (int iteration = 0; iteration < 1000; ++iteration) {
      find_gradient(gradient);
      const double overlap = dot(steepest, gradient);
      steepest.slopes = gradient.slopes;
      for (Index j = 0; j < scores_.cols(); ++j) solve_factorised(system, steepest.slopes.col(j));
      design_.push(steepest.slopes, steepest.pushed);
      steepest.intercepts = intercept_rate * gradient.intercepts;
      const double size = dot(steepest, gradient);
      if (std::isnan(size) || size < 1e-13 * people) break;
      // Polak–Ribière, starting afresh whenever that would not descend.
      direction.blend(std::max((size - overlap) / last_size, 0.0), -1, steepest);
      if (dot(direction, gradient) >= 0) direction.blend(0, -1, steepest);
      advance(direction);
      last_size = size;
    }
    return design_.coefficients(position_.slopes, position_.intercepts);
  }

 private:
  double dot(const SmoothPoint& direction, const SmoothPoint& gradient) const {
    return design_.dot(direction.slopes, direction.pushed, gradient.slopes) +
           direction.intercepts.dot(gradient.intercepts);
  }

  void find_gradient(SmoothPoint& gradient) {
    for (Index j = 0; j < scores_.cols(); ++j) {
      scratch_.col(j) = derivatives_.first.col(j).cwiseProduct(design_.roots());
      gradient.intercepts[j] = derivatives_.first.col(j).dot(design_.weights());
    }
    design_.pull(scratch_, gradient.slopes);
    gradient.slopes += penalty_ * position_.slopes;
  }

  /// The loss's first and second derivatives along `change_`.
  std::pair<double, double> along_change() const {
    const bool softmax = loss_ == Loss::logistic && scores_.cols() > 1;
    double slope = 0;
    double curvature = 0;
    for (Index i = 0; i < scores_.rows(); ++i) {
      const double weight = design_.weights()[i];
      double mean = 0;
      for (Index j = 0; j < scores_.cols(); ++j) {
        const double change = change_(i, j);
        const double probability = derivatives_.first(i, j) + targets_(i, j);
        slope += weight * derivatives_.first(i, j) * change;
        curvature += weight * (softmax ? probability : derivatives_.second(i, j)) * change * change;
        if (softmax) mean += probability * change;
      }
      curvature -= weight * mean * mean;
    }
    return {slope, curvature};
  }

  /// Moves to the lowest point along a direction.
  void advance(const SmoothPoint& direction) {
    for (Index j = 0; j < scores_.cols(); ++j) {
      change_.col(j) = direction.pushed.col(j).array() / design_.roots().array() + direction.intercepts[j];
    }
    const double pull_back = penalty_ * design_.dot(direction.slopes, direction.pushed, position_.slopes);
    const double stiffness = penalty_ * design_.dot(direction.slopes, direction.pushed, direction.slopes);
    const auto [slope, curvature] = along_change();
    const double newton = -(slope + pull_back) / std::max(curvature + stiffness, 1e-300);
    const double step = lowest_along(slope + pull_back, std::clamp(newton, 0.0, 10.0), HUGE_VAL, [&](double trial) {
      scratch_ = scores_ + trial * change_;
      derivatives_.update(loss_, targets_, scratch_);
      const auto [first, second] = along_change();
      return std::pair(first + pull_back + trial * stiffness, second + stiffness);
    });
    scores_.swap(scratch_);
    position_.blend(1, step, direction);
  }

  const Design& design_;
  Loss loss_;
  const Matrix& targets_;
  double penalty_;
  SmoothPoint position_;
  Matrix scores_;
  Matrix change_;
  Matrix scratch_;
  Derivatives derivatives_;
};

}  // namespace

Coefficients fit_smooth(const Design& design, Loss loss, const Matrix& targets, double penalty) {
  return SmoothSolver(design, loss, targets, penalty).solve();
}

}  // namespace inkling
