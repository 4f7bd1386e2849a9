#include "inkling/learn/linear/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/learn/algebra.hpp"

namespace inkling {
namespace {

// Of the natural logarithm of signal / noise.
constexpr double least_log_ratio = -3;
constexpr double most_log_ratio = 7;
constexpr double log_ratio_step = 0.125;
constexpr double log_ratio_prior_sd = 2;

struct ShiftedForm {
  /// log det(I + T / shift).
  double log_determinant = 0;
  /// Σ bᵀ (T + shift I)⁻¹ b over the rotated columns b.
  double quadratic = 0;
};

/// A tridiagonal matrix factorises in linear time, so every penalty costs almost nothing.
ShiftedForm shifted_form(const Tridiagonal& form, double shift, Vector& carried) {
  ShiftedForm result;
  carried.setZero(form.rotated.cols());
  double pivot = 1;
  double determinant = 1;
  for (Index i = 0; i < form.diagonal.size(); ++i) {
    const double beside = i > 0 ? form.beside[i - 1] : 0;
    const double factor = beside / pivot;
    pivot = form.diagonal[i] + shift - factor * beside;
    for (Index k = 0; k < carried.size(); ++k) {
      carried[k] = form.rotated(i, k) - factor * carried[k];
      result.quadratic += carried[k] * carried[k] / pivot;
    }
    determinant *= pivot / shift;
    if (determinant > 1e200) result.log_determinant += std::log(std::exchange(determinant, 1));
  }
  result.log_determinant += std::log(determinant);
  return result;
}

}  // namespace

Evidence maximise_evidence(const Design& design, const Matrix& targets) {
  const double people = design.weights().sum();
  const double freedom = std::max(people - 1, 1.0);
  const double spread = std::max(design.gram().trace() / people, 1e-100);
  const Matrix deviations = weighted_deviations(targets, weighted_means(targets, design.weights()), design.weights());
  const double total = deviations.squaredNorm();
  Matrix pulled;
  design.pull(deviations, pulled);
  const Tridiagonal form = tridiagonalise(design.gram(), pulled);
  // The columns of several classes add up to 1, so one of them says nothing new.
  const double independent = std::max<double>(targets.cols() - 1, 1);

  Evidence best{spread, total / freedom / targets.cols(), spread};
  double highest = -HUGE_VAL;
  Vector carried;
  for (int step = 0; least_log_ratio + step * log_ratio_step <= most_log_ratio; ++step) {
    const double log_ratio = least_log_ratio + step * log_ratio_step;
    const double penalty = spread * std::exp(-log_ratio);
    const auto [log_determinant, quadratic] = shifted_form(form, penalty, carried);
    const double residual = design.dual() ? penalty * quadratic : total - quadratic;
    const double log_posterior = -independent * (freedom * std::log(residual) + log_determinant) / 2 -
                                 std::pow(log_ratio / log_ratio_prior_sd, 2) / 2;
    if (log_posterior > highest) {
      highest = log_posterior;
      best = {penalty, residual / freedom / targets.cols(), spread};
    }
  }
  return best;
}

}  // namespace inkling
