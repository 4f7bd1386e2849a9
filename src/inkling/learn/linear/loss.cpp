#include "inkling/learn/linear/loss.hpp"

#include "inkling/learn/link.hpp"

namespace inkling {

void Derivatives::update(Loss loss, const Matrix& targets, const Matrix& scores) {
  first = scores;
  second.setOnes(scores.rows(), scores.cols());
  if (loss == Loss::logistic) {
    log_odds_to_probabilities(first);
    second = first.array() * (1 - first.array());
  }
  first -= targets;
  if (loss == Loss::squared_hinge) {
    second = (targets.array() * scores.array() < 1).select(second.array(), 0.0);
    first.array() *= second.array();
  }
}

}  // namespace inkling
