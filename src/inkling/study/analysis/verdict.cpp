#include "inkling/study/analysis/verdict.hpp"

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/evaluation/headline.hpp"

namespace inkling {
namespace {

std::string two_decimals(double value) {
  if (is_missing(value)) return "unknown";
  return fmt::format("{}{:.2f}", value <= -0.005 ? "−" : "", std::abs(value));
}

/// An AUC of 0.8, and as far from chance with more classes; or an R² of 0.3, which is about as strong.
double useful_level(const Outcome& outcome) {
  return outcome.has_classes() ? std::lerp(chance_level(outcome), 1, 0.6) : 0.3;
}

std::string task_text(const Outcome& outcome) {
  if (outcome.binary()) return fmt::format("told {} from {}", outcome.names[1], outcome.names[0]);
  if (outcome.has_classes()) return fmt::format("told {} apart", list_of(outcome.names));
  return "estimated " + (outcome.names.size() > 3 ? count_of(outcome.names.size(), "score") : list_of(outcome.names));
}

}  // namespace

Verdict verdict_of(const Estimate& estimate, double p_value, double chance) {
  if (!(estimate.value > chance)) return Verdict::no_skill;
  const bool clear = estimate.low > chance;
  const bool rare = is_missing(p_value) ? clear : p_value <= 0.05;
  if (clear && rare) return Verdict::skill;
  return clear || rare ? Verdict::uncertain : Verdict::no_skill;
}

std::string figure_text(const Outcome& outcome, const Estimate& estimate) {
  std::string_view metric = outcome.has_classes() ? "balanced accuracy" : "R²";
  if (outcome.binary()) metric = "AUC";
  return fmt::format("{}{} {}, 95 % interval {} to {}",
                     !outcome.has_classes() && outcome.names.size() > 1 ? "mean " : "", metric,
                     two_decimals(estimate.value), two_decimals(estimate.low), two_decimals(estimate.high));
}

std::string result_sentence(const std::string& opening, const Outcome& outcome, const Estimate& estimate,
                            double p_value) {
  const Verdict verdict = verdict_of(estimate, p_value, chance_level(outcome));
  std::string judgement = "better than chance";
  if (verdict == Verdict::uncertain) judgement = "perhaps better than chance, but the evidence is weak";
  if (verdict == Verdict::no_skill) {
    judgement = outcome.has_classes() ? "no better than chance" : "with no skill: no better than chance";
    if (estimate.high >= useful_level(outcome))
      judgement += ", though the study is too small to rule out a real effect";
  }
  std::string p_text;
  if (!is_missing(p_value)) p_text = p_value < 0.001 ? ", p < 0.001" : fmt::format(", p = {:.3f}", p_value);
  return fmt::format("{}, the model {} {} ({}{}).", opening, task_text(outcome), judgement,
                     figure_text(outcome, estimate), p_text);
}

}  // namespace inkling
