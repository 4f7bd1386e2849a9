#include "inkling/evaluation/event_metrics.hpp"

#include <cmath>

#include "inkling/stats/distributions.hpp"

namespace inkling {
namespace {

PairCounts pairs_in(const Units& units, const Fold& fold) {
  const FollowUp all = follow_up_of(units);
  return concordant_pairs({pick(all.times, fold.units), pick(all.events, fold.units), pick(all.weights, fold.units)},
                          view(fold.scores, 0));
}

}  // namespace

FollowUp follow_up_of(const Units& units) {
  return {units.outcome.times, view(units.outcome.values, 0), view(units.weights)};
}

Estimate concordance_of(const Evaluation& evaluation) {
  Vector comparable = Vector::Zero(evaluation.units.size());
  Vector concordant = comparable;
  for (const auto& folds : evaluation.repeats) {
    for (const Fold& fold : folds) {
      const PairCounts counts = pairs_in(evaluation.units, fold);
      comparable(fold.units) += counts.comparable;
      concordant(fold.units) += counts.concordant;
    }
  }
  const double value = ratio(concordant.sum(), comparable.sum());
  const double error =
      (concordant - value * comparable).norm() / (comparable.sum() / 2) * std::sqrt(evaluation.inflation);
  if (!(error > 0)) {
    const double events = evaluation.units.outcome.values.sum();
    return is_missing(value)
               ? Estimate()
               : auc_estimate(value, events, static_cast<double>(evaluation.units.size()), evaluation.inflation);
  }
  const double margin = normal_quantile(0.975) * error / (value * (1 - value));
  return {value, logistic(logit(value) - margin), logistic(logit(value) + margin)};
}

double fold_concordance(const Units& units, const Fold& fold) {
  const PairCounts counts = pairs_in(units, fold);
  return ratio(counts.concordant.sum(), counts.comparable.sum());
}

}  // namespace inkling
