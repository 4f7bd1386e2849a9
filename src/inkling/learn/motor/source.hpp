#pragma once

#include <memory>
#include <string>
#include <vector>

#include "inkling/learn/motor/motor_network.hpp"
#include "inkling/learn/options.hpp"

namespace inkling::motor {

/// What both motor steps read from a recipe: the network to start from, and how to train it.
struct Source {
  /// `own`, then the options that `read` needs.
  static std::vector<StepOption> options_after(std::vector<StepOption> own);
  static Source read(const Options& options);

  /// The given autoencoder. Where there is none, or it knows some of these people and so may know the people to be
  /// tested, one that is pretrained on these rows.
  std::shared_ptr<const Autoencoder> autoencoder_for(const Predictors& training, Random random) const;
  /// For the methods paragraph.
  std::string describe() const;

  /// Null when the recipe asks for pretraining.
  std::shared_ptr<const MotorNetwork> given;
  Schedule schedule;
};

}  // namespace inkling::motor
