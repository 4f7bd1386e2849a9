#include "inkling/text/syntax/perceptron.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace inkling::text {
namespace {

/// Averaged weights are kept in units of one update divided by this.
constexpr double weight_resolution = 2;

std::int16_t to_weight(double value) {
  constexpr double limit = std::numeric_limits<std::int16_t>::max();
  return static_cast<std::int16_t>(std::lround(std::clamp(value, -limit, limit)));
}

}  // namespace

void Perceptron::next_example() { dropout_salt_ = static_cast<Features::Key>(Random(++examples_).next()) | 1U; }

Features Perceptron::visible(const Features& features) const {
  const auto bar = static_cast<Features::Key>(options_.dropout * std::numeric_limits<Features::Key>::max());
  Features kept;
  for (const Features::Key key : features.keys())
    if (key * dropout_salt_ >= bar) kept.add_key(key);
  return kept;
}

void Perceptron::update(const Features& features, int label, int change) {
  const Features kept = visible(features);
  for (const Features::Key key : kept.keys()) {
    const std::size_t row = weights_.insert(key);
    std::int16_t& weight = weights_.row(row)[label];
    weight = to_weight(weight + change);
    timed_changes_.resize((weights_.rows() + 1) * weights_.classes());
    timed_changes_[row * weights_.classes() + label] += static_cast<float>(change) * static_cast<float>(examples_);
  }
}

Choice Perceptron::learn(const Features& features, int answer) {
  Weights::Scores scores = score(features);
  const Choice choice = weights_.choose(scores);
  scores[answer] -= options_.margin;
  if (const int wrong = weights_.choose(scores).best; wrong != answer) {
    update(features, answer, 1);
    update(features, wrong, -1);
  }
  return choice;
}

Weights Perceptron::averaged() const {
  const int classes = weights_.classes();
  std::vector<Features::Key> keys;
  std::vector<std::int16_t> values;
  std::vector<double> means(classes);
  for (const Weights::Slot slot : weights_.used_slots()) {
    for (int i = 0; i < classes; ++i)
      means[i] = weights_.row(slot.row)[i] - timed_changes_[slot.row * classes + i] / static_cast<double>(examples_);
    if (std::ranges::all_of(means, [&](double mean) { return std::abs(mean) < options_.prune_below; })) continue;
    keys.push_back(slot.key);
    for (const double mean : means) values.push_back(to_weight(mean * weight_resolution));
  }
  Weights result(classes, keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i)
    std::ranges::copy(std::span(values).subspan(i * classes, classes), result.row(result.insert(keys[i])).begin());
  return result;
}

}  // namespace inkling::text
