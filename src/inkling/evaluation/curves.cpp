#include "inkling/evaluation/curves.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/base/parallel.hpp"
#include "inkling/evaluation/class_metrics.hpp"
#include "inkling/stats/metrics.hpp"

namespace inkling {
namespace {

constexpr Index roc_steps = 100;
constexpr Index roc_resamples = 400;

/// At false-positive rates of 0, 0.01 and so on to 1.
Vector sensitivities(Values truth, Values scores, Values weights) {
  const std::vector<RocPoint> curve = roc_curve(truth, scores, weights);
  Vector result = Vector::Constant(roc_steps + 1, missing);
  std::size_t at = 0;
  for (Index step = 0; step <= roc_steps && !curve.empty(); ++step) {
    const double specificity = 1 - static_cast<double>(step) / roc_steps;
    while (at + 1 < curve.size() && curve[at + 1].specificity >= specificity - 1e-12) ++at;
    result[step] = curve[at].sensitivity;
    if (at + 1 == curve.size()) continue;
    const double along = (curve[at].specificity - specificity) / (curve[at].specificity - curve[at + 1].specificity);
    result[step] = std::lerp(curve[at].sensitivity, curve[at + 1].sensitivity, std::max(along, 0.0));
  }
  return result;
}

std::vector<double> resampled_weights(const Units& units, const std::vector<Indices>& people, Random random) {
  std::vector<double> weights(units.size());
  for (std::size_t draw = 0; draw < people.size(); ++draw) {
    for (const Index unit : people[random.below(people.size())]) weights[unit] += units.weights[unit];
  }
  return weights;
}

}  // namespace

std::vector<RocBand> roc_band(const Evaluation& evaluation, Index label, Random random) {
  const Units& units = evaluation.units;
  const std::vector<double> truth = units.truth(label);
  const Index repeats = std::ssize(evaluation.repeats);
  std::vector<Matrix> scores;
  Matrix curves(repeats, roc_steps + 1);
  for (Index repeat = 0; repeat < repeats; ++repeat) {
    scores.push_back(pooled(evaluation, &Fold::centred, repeat));
    curves.row(repeat) = sensitivities(truth, view(scores.back(), label), view(units.weights));
  }
  const std::vector<Indices> people = rows_by_participant(units.participants);
  Matrix resampled(roc_resamples, roc_steps + 1);
  parallel_for(roc_resamples, [&](std::size_t i) {
    resampled.row(static_cast<Index>(i)) =
        sensitivities(truth, view(scores[i % repeats], label), resampled_weights(units, people, random.fork(i)));
  });

  const double cases = class_sizes(evaluation)[label];
  std::vector<RocBand> band;
  for (Index step = 0; step <= roc_steps; ++step) {
    const double value = std::clamp(mean(view(curves, step)), 0.0, 1.0);
    const auto edge = [&](double probability) {
      const double reach = std::sqrt(evaluation.inflation) * (quantile(view(resampled, step), probability) - value);
      return std::clamp(value + reach, 0.0, 1.0);
    };
    // Resampling sees no uncertainty where every case was found, so the band is never narrower than a share's.
    const Estimate least = step == roc_steps ? Estimate{1, 1, 1} : share_estimate(value, cases, 1);
    band.push_back({static_cast<double>(step) / roc_steps,
                    {value, std::min(least.low, edge(0.025)), std::max(least.high, edge(0.975))}});
  }
  return band;
}

std::vector<CalibrationBin> calibration_curve(const Evaluation& evaluation, Index label) {
  const Units& units = evaluation.units;
  const Matrix all = pooled(evaluation, &Fold::probabilities);
  const Values probabilities = view(all, label);
  const std::vector<double> truth = units.truth(label);
  Indices order;
  for (Index unit = 0; unit < units.size(); ++unit) {
    if (!is_missing(probabilities[unit])) order.push_back(unit);
  }
  if (order.empty()) return {};
  std::ranges::stable_sort(order, {}, [&](Index unit) { return probabilities[unit]; });

  const std::size_t bins = std::clamp<std::size_t>(std::lround(class_sizes(evaluation).sum() / 15), 1, 10);
  std::vector<CalibrationBin> curve;
  for (std::size_t bin = 0; bin < bins; ++bin) {
    const Indices members(order.begin() + bin * order.size() / bins, order.begin() + (bin + 1) * order.size() / bins);
    const std::vector<double> weights = pick(view(units.weights), members);
    const double people = mean(weights) * static_cast<double>(weights.size());
    curve.push_back({weighted_mean(pick(probabilities, members), weights),
                     share_estimate(weighted_mean(pick(truth, members), weights), people, 1), people});
  }
  return curve;
}

}  // namespace inkling
