#include <array>

#include <fmt/format.h>

#include "inkling/learn/motor/fitted.hpp"
#include "inkling/study/analysis/correlations.hpp"
#include "inkling/study/analysis/groups.hpp"
#include "inkling/study/analysis/inputs.hpp"
#include "inkling/study/analysis/sections.hpp"
#include "inkling/study/model/train_motor.hpp"

namespace inkling {
namespace {

/// The final model's own estimates: no person's come from a network that saw them.
void add_motor_indices(Json& results, const Trial& trial, const motor::FittedMotor& fitted) {
  const Matrix estimates = fitted.estimate(trial.data.predictors);
  const People people = people_of(trial.data);
  const Units& units = trial.headline.units;
  Json indices = Json::array();
  for (Index j = 0; j < estimates.cols(); ++j) {
    const std::string& name = fitted.networks.front().names[j];
    const std::vector<double> scores = units.average(view(estimates, j));
    Json index{{"name", name}};
    index.update(describe_number(people, view(estimates, j)));
    if (const Variable* measured = find_variable(trial.cohort, name); measured && measured->levels.empty()) {
      index["agreement"] = correlation_json(units, scores, *measured);
    }
    indices.push_back(std::move(index));
    add_scale_correlations(results, trial, fmt::format("motor index for {}", name), scores);
  }
  add_q_values(indices);
  results["motor"]["indices"] = std::move(indices);
}

}  // namespace

void warn_of_keyboard(Json& results, const Trial& trial, const Cohort& cohort, std::string_view whose) {
  const motor::FittedMotor* fitted = motor::find_motor(*trial.final_model.fitted);
  if (!fitted) return;
  const Json& origin = fitted->networks.front().origin;
  const double trained = origin.contains("touch_share") ? number_in(origin["touch_share"]) : touch_share(trial.cohort);
  const double touch = touch_share(cohort);
  const bool other_keyboard = (trained == 0 && touch > 0) || (trained == 1 && touch < 1);
  if (!other_keyboard) return;
  constexpr std::array keyboards{"physical keyboards", "touchscreens"};
  add_warning(
      results, trial,
      fmt::format("The motor network was trained on {}, but {} of {} typing is from {}. There its estimates "
                  "are untested, and are no motor scores.",
                  keyboards[trained == 1], touch == 1 - trained ? "all" : "some", whose, keyboards[trained == 0]));
}

void add_motor(Json& results, const Trial& trial) {
  const motor::FittedMotor* fitted = motor::find_motor(*trial.final_model.fitted);
  if (!fitted) return;
  const motor::MotorNetwork& network = fitted->networks.front();
  results["motor"] = {{"pretraining", network.autoencoder->origin},
                      {"fine_tuning", network.origin},
                      {"networks", fitted->networks.size()},
                      {"touch_share", touch_share(trial.cohort)}};
  warn_of_keyboard(results, trial, trial.cohort, "this study's");
  if (network.origin.contains("simulated") && network.origin["simulated"] == true && !trial.study.simulated) {
    add_warning(results, trial,
                "The motor network was fine-tuned on simulated data, so its indices mean nothing here.");
  }
  if (dynamic_cast<const motor::FittedIndices*>(fitted)) add_motor_indices(results, trial, *fitted);
}

}  // namespace inkling
