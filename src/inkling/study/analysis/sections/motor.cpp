#include <array>

#include <fmt/format.h>

#include "inkling/learn/motor/fitted.hpp"
#include "inkling/study/analysis/groups.hpp"
#include "inkling/study/analysis/sections.hpp"
#include "inkling/study/cohort/inputs.hpp"
#include "inkling/study/model/train_motor.hpp"

namespace inkling {
namespace {

/// The final model's own estimates: no person's come from a network that saw them.
void add_motor_indices(ScoredTable& scored, const Analysis& analysis, const motor::FittedMotor& fitted) {
  const Matrix estimates = fitted.estimate(analysis.data.predictors);
  const People people = people_of(analysis.data);
  const Units& units = analysis.headline.units;
  Json indices = Json::array();
  for (Index j = 0; j < estimates.cols(); ++j) {
    const std::string& name = fitted.networks.front().names[j];
    const std::vector<double> scores = units.average(view(estimates, j));
    Json index{{"name", name}};
    index.update(describe_number(people, view(estimates, j)).json());
    if (const Variable* measured = find_variable(analysis.cohort, name); measured && measured->levels.empty()) {
      index["agreement"] = correlation_json(units, scores, *measured);
    }
    indices.push_back(std::move(index));
    scored.scores.emplace_back(fmt::format("motor index for {}", name), scores);
  }
  add_q_values(indices);
  scored.table["indices"] = std::move(indices);
}

}  // namespace

void warn_of_keyboard(const Analysis& analysis, const Cohort& cohort, std::string_view whose) {
  const motor::FittedMotor* fitted = analysis.final_model.fitted->motor_network();
  if (!fitted) return;
  const Json& origin = fitted->networks.front().origin;
  const double trained = origin.contains("touch_share")
                             ? (origin["touch_share"].is_number() ? origin["touch_share"].get<double>() : missing)
                             : touch_share(analysis.cohort);
  const double touch = touch_share(cohort);
  const bool other_keyboard = (trained == 0 && touch > 0) || (trained == 1 && touch < 1);
  if (!other_keyboard) return;
  constexpr std::array keyboards{"physical keyboards", "touchscreens"};
  analysis.progress.note(
      fmt::format("The motor network was trained on {}, but {} of {} typing is from {}. There its estimates "
                  "are untested, and are no motor scores.",
                  keyboards[trained == 1], touch == 1 - trained ? "all" : "some", whose, keyboards[trained == 0]));
}

ScoredTable describe_motor(const Analysis& analysis) {
  const motor::FittedMotor* fitted = analysis.final_model.fitted->motor_network();
  ScoredTable scored;
  if (!fitted) return scored;
  const motor::MotorNetwork& network = fitted->networks.front();
  scored.table = {{"pretraining", network.autoencoder->origin},
                  {"fine_tuning", network.origin},
                  {"networks", fitted->networks.size()},
                  {"touch_share", touch_share(analysis.cohort)}};
  warn_of_keyboard(analysis, analysis.cohort, "this study's");
  if (network.origin.contains("simulated") && network.origin["simulated"] == true && !analysis.study.spec.simulated) {
    analysis.progress.note("The motor network was fine-tuned on simulated data, so its indices mean nothing here.");
  }
  if (fitted->gives_indices()) add_motor_indices(scored, analysis, *fitted);
  return scored;
}

}  // namespace inkling
