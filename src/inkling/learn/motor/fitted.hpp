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
};

/// Gives the estimates as predictions.
struct FittedMotorModel final : FittedMotor {
  static FittedPtr from(const Json& json);
  Predictors apply(const Predictors& rows) const override;
  Json save() const override;

  bool classes = false;
};

/// The first motor step within a fitted model, or null.
const FittedMotor* find_motor(const Fitted& model);

/// The people with a row that every network of that step has seen, and that so gets no estimates.
std::set<Participant> people_known_to(const Fitted& model, const Predictors& rows);

}  // namespace inkling::motor
