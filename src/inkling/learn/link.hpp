#pragma once

#include "inkling/base/matrix.hpp"
#include "inkling/learn/saved.hpp"

namespace inkling {

/// How a model's scores become its predictions. Two classes have one score, that of the second.
enum class Link {
  /// Estimates of numbers.
  identity,
  probability,
  /// The logistic function, or for several classes the softmax.
  log_odds,
  /// Each class's log odds against the rest.
  one_against_rest,
  /// The log odds of the second class of each pair: (0, 1), (0, 2), ... (1, 2), ...
  pairwise,
};

/// How many scores give this many predictions.
Index score_count(Link link, Index outputs);

Matrix apply_link(Link link, Matrix scores);

/// `Link::log_odds`, in place and keeping the shape.
void log_odds_to_probabilities(Matrix& scores);

Link load_link(const Saved& saved, Index outputs);

}  // namespace inkling
