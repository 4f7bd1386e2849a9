#include "inkling/learn/link.hpp"

#include <algorithm>
#include <cmath>

namespace inkling {
namespace {

double bounded_exp(double x) { return std::exp(std::clamp(x, -300.0, 300.0)); }

void normalise_rows(Matrix& shares) {
  for (Index i = 0; i < shares.rows(); ++i) shares.row(i) /= shares.row(i).sum();
}

/// Price et al. (1995): where the pairs agree, 1 / p(a) is one plus the odds of every other class against a.
Matrix couple_pairs(const Matrix& scores) {
  Index classes = 2;
  while (score_count(Link::pairwise, classes) < scores.cols()) ++classes;
  Matrix inverse = Matrix::Ones(scores.rows(), classes);
  for (Index i = 0; i < scores.rows(); ++i) {
    for (Index a = 0, pair = 0; a < classes; ++a) {
      for (Index b = a + 1; b < classes; ++b, ++pair) {
        const double odds = bounded_exp(scores(i, pair));
        inverse(i, a) += odds;
        inverse(i, b) += 1 / odds;
      }
    }
  }
  Matrix shares = inverse.cwiseInverse();
  normalise_rows(shares);
  return shares;
}

void logistic_in_place(Matrix& scores) {
  for (double& score : std::span(scores.data(), scores.size())) score = 1 / (1 + bounded_exp(-score));
}

}  // namespace

Index score_count(Link link, Index outputs) {
  if (link == Link::pairwise) return outputs * (outputs - 1) / 2;
  return link != Link::identity && outputs == 2 ? 1 : outputs;
}

void log_odds_to_probabilities(Matrix& scores) {
  if (scores.cols() == 1) {
    logistic_in_place(scores);
    return;
  }
  for (Index i = 0; i < scores.rows(); ++i) {
    const double top = scores.row(i).maxCoeff();
    for (Index j = 0; j < scores.cols(); ++j) scores(i, j) = bounded_exp(scores(i, j) - top);
  }
  normalise_rows(scores);
}

Matrix apply_link(Link link, Matrix scores) {
  if (link == Link::identity) return scores;
  if (link == Link::pairwise) return couple_pairs(scores);
  if (link == Link::log_odds) log_odds_to_probabilities(scores);
  if (link == Link::one_against_rest) logistic_in_place(scores);
  if (scores.cols() > 1) {
    normalise_rows(scores);
    return scores;
  }
  Matrix both(scores.rows(), 2);
  for (Index i = 0; i < scores.rows(); ++i) {
    both(i, 1) = std::clamp(scores(i, 0), 0.0, 1.0);
    both(i, 0) = 1 - both(i, 1);
  }
  return both;
}

Link load_link(const Saved& saved, Index outputs) {
  const auto link = static_cast<Link>(saved.index("link", static_cast<Index>(Link::pairwise) + 1));
  expect_intact(link == Link::identity || outputs > 1, "link");
  return link;
}

}  // namespace inkling
