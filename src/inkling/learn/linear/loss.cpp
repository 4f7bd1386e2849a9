#include "inkling/learn/linear/loss.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/learn/link.hpp"

namespace inkling {

void Derivatives::update(Loss loss, const Matrix& targets, const Matrix& scores) {
  first = scores;
  second.resizeLike(scores);
  if (loss == Loss::logistic) log_odds_to_probabilities(first);
  for (Index i = 0; i < scores.size(); ++i) {
    const bool beyond_margin = loss == Loss::squared_hinge && targets(i) * scores(i) >= 1;
    const double inside = beyond_margin ? 0 : 1;
    second(i) = loss == Loss::logistic ? first(i) * (1 - first(i)) : inside;
    first(i) = inside * (first(i) - targets(i));
  }
}

double total_loss(Loss loss, const Matrix& targets, const Matrix& scores, const Vector& weights) {
  double total = 0;
  for (Index i = 0; i < scores.size(); ++i) {
    const double score = scores(i);
    if (loss == Loss::logistic) {
      total += weights[i] * (std::max(score, 0.0) + std::log1p(std::exp(-std::abs(score))) - targets(i) * score);
    } else {
      const double error = loss == Loss::squared ? targets(i) - score : std::max(1 - targets(i) * score, 0.0);
      total += weights[i] * error * error / 2;
    }
  }
  return total;
}

}  // namespace inkling
