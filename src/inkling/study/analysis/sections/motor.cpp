#include <array>

#include <fmt/format.h>

#include "inkling/learn/motor/fitted.hpp"
#include "inkling/study/analysis/groups.hpp"
#include "inkling/study/analysis/sections.hpp"
#include "inkling/study/cohort/inputs.hpp"
#include "inkling/study/model/train_motor.hpp"

namespace inkling {
namespace {

/// Of the typing that the network read.
double touch_share_read(const Cohort& cohort) {
  const auto selection = cohort.selections.find("typing");
  if (selection == cohort.selections.end() || selection->second.media.empty()) return touch_share(cohort);
  const double share = touch_share(cohort);
  const std::string& medium = selection->second.media.front();
  if (is_missing(share) || medium.empty()) return missing;
  return medium == "touch" ? 1 : 0;
}

/// Whether a network that came ready-made meets a kind of keyboard that it was not fine-tuned on.
bool meets_other_keyboard(const Json& origin, double touch) {
  if (!origin.contains("touch_share")) return false;
  return (origin["touch_share"] == 0 && touch > 0) || (origin["touch_share"] == 1 && touch < 1);
}

/// On another keyboard they are measures of timing like any other, and no motor scores, so they lose those names.
/// The final model's own estimates: no person's come from a network that saw them.
void add_motor_indices(ScoredTable& scored, const Analysis& analysis, const motor::FittedMotor& fitted,
                       bool are_scores) {
  const Matrix estimates = fitted.estimate(analysis.data.predictors);
  const People people = people_of(analysis.data);
  const Units& units = analysis.headline.units;
  Json indices = Json::array();
  for (Index j = 0; j < estimates.cols(); ++j) {
    const std::string name = are_scores ? fitted.networks.front().names[j] : fmt::format("timing index {}", j + 1);
    const std::vector<double> scores = units.average(view(estimates, j));
    Json index{{"name", name}};
    index.update(describe_number(people, view(estimates, j)).json());
    if (const Variable* measured = find_variable(analysis.cohort, name); measured && measured->levels.empty()) {
      index["agreement"] = correlation_json(units, scores, *measured);
    }
    indices.push_back(std::move(index));
    scored.scores.emplace_back(are_scores ? fmt::format("motor index for {}", name) : name, scores);
  }
  add_q_values(indices);
  scored.table["indices"] = std::move(indices);
}

}  // namespace

ScoredTable describe_motor(const Analysis& analysis) {
  const motor::FittedMotor* fitted = analysis.final_model.fitted->motor_network();
  ScoredTable scored;
  if (!fitted) return scored;
  const motor::MotorNetwork& network = fitted->networks.front();
  const double touch = touch_share_read(analysis.cohort);
  const bool other_keyboard = meets_other_keyboard(network.origin, touch);
  scored.table = {{"pretraining", network.autoencoder->origin},
                  {"fine_tuning", network.origin},
                  {"networks", fitted->networks.size()},
                  {"touch_share", touch},
                  {"other_keyboard", other_keyboard}};
  if (network.origin.contains("simulated") && network.origin["simulated"] == true && !analysis.study.spec.simulated) {
    analysis.progress.note("The motor network was fine-tuned on simulated data, so its indices mean nothing here.");
  }
  if (fitted->gives_indices()) add_motor_indices(scored, analysis, *fitted, !other_keyboard);
  return scored;
}

}  // namespace inkling
