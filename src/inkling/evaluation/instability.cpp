#include "inkling/evaluation/instability.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace inkling {

// What two people have in common when one model scores both, beyond their own means, comes from that model.
double variance_between_models(const Evaluation& evaluation, const std::function<double(const Fold&, Index)>& value) {
  const Units& units = evaluation.units;
  std::vector<std::vector<double>> by_unit(units.size());
  for (const auto& folds : evaluation.repeats) {
    for (const Fold& fold : folds) {
      for (Index i = 0; i < std::ssize(fold.units); ++i) by_unit[fold.units[i]].push_back(value(fold, i));
    }
  }
  std::vector<double> means(units.size());
  std::ranges::transform(by_unit, means.begin(), [](const std::vector<double>& own) { return mean(own); });

  double products = 0;
  double pairs = 0;
  for (const auto& folds : evaluation.repeats) {
    for (const Fold& fold : folds) {
      std::map<Participant, double> departures;
      for (Index i = 0; i < std::ssize(fold.units); ++i) {
        const Index unit = fold.units[i];
        const auto times = static_cast<double>(by_unit[unit].size());
        // From the unit's mean under the other models.
        const double departure = (value(fold, i) - means[unit]) * ratio(times, times - 1);
        if (!is_missing(departure)) departures[units.participants[unit]] += units.weights[unit] * departure;
      }
      double earlier = 0;
      for (const auto& [person, departure] : departures) {
        products += departure * earlier;
        earlier += departure;
      }
      const auto people = static_cast<double>(departures.size());
      pairs += people * (people - 1) / 2;
    }
  }
  return pairs > 0 ? std::max(0.0, products / pairs) : 0;
}

Estimate widened(Estimate estimate, double variance, double least, double most) {
  const double more = 1.96 * std::sqrt(variance);
  return {estimate.value, std::max(estimate.value - std::hypot(estimate.value - estimate.low, more), least),
          std::min(estimate.value + std::hypot(estimate.high - estimate.value, more), most)};
}

}  // namespace inkling
