#pragma once

#include <set>
#include <vector>

#include "inkling/learn/motor/motor_network.hpp"
#include "inkling/learn/step.hpp"

namespace inkling::motor {

/// What the steps `motor_indices` and `motor_network` fit.
struct FittedMotor : Fitted {
  /// For each row, the mean over the networks that have not seen it.
  Matrix estimate(const Predictors& rows) const;
  const FittedMotor* motor_network() const override { return this; }
  /// Whether the estimates are motor scores, rather than predictions of the outcome.
  virtual bool gives_indices() const { return false; }

  Index inputs = 0;
  /// One or more, with the same names.
  std::vector<MotorNetwork> networks;

 protected:
  Json save_as(std::string_view step) const;
  void load(const Json& json);
};

/// Adds the estimates to the other columns.
struct FittedIndices final : FittedMotor {
  static FittedPtr from(const Json& json);
  Predictors apply(const Predictors& rows) const override;
  Json save() const override { return save_as("motor_indices"); }
  bool gives_indices() const override { return true; }
};

/// Gives the estimates as predictions.
struct FittedMotorModel final : FittedMotor {
  static FittedPtr from(const Json& json);
  Predictors apply(const Predictors& rows) const override;
  Json save() const override;

  bool classes = false;
};

/// The people with a row that every network of the model's motor step has seen, and that so gets no estimates.
std::set<Participant> people_known_to(const Fitted& model, const Predictors& rows);

}  // namespace inkling::motor
