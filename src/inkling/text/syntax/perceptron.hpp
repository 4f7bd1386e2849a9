#pragma once

#include <vector>

#include "inkling/base/random.hpp"
#include "inkling/text/syntax/weights.hpp"

namespace inkling::text {

/// The averaged perceptron (Collins 2002), with a margin and feature dropout.
class Perceptron {
 public:
  struct Options {
    /// How far the right class must lead.
    int margin = 0;
    /// The share of features hidden from each example.
    double dropout = 0;
    /// A feature whose averaged weights all stay below this is left out of the model.
    double prune_below = 0;
  };

  Perceptron(int classes, Options options) : weights_(classes), options_(options) {}

  const Options& options() const { return options_; }
  /// Starts an example, and draws the features that it will lack.
  void next_example();
  Weights::Scores score(const Features& features) const { return weights_.score(visible(features)); }
  void update(const Features& features, int label, int change);
  /// Chooses, then learns from the right answer.
  Choice learn(const Features& features, int answer);

  Weights averaged() const;

 private:
  Features visible(const Features& features) const;

  Weights weights_;
  Options options_;
  /// The sum of each weight's changes times their example's number, from which its average follows.
  std::vector<float> timed_changes_;
  std::size_t examples_ = 0;
  Features::Key dropout_salt_ = 1;
};

}  // namespace inkling::text
