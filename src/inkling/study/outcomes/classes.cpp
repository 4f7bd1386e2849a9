#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/evaluation/class_metrics.hpp"
#include "inkling/evaluation/curves.hpp"
#include "inkling/evaluation/error_metrics.hpp"
#include "inkling/evaluation/headline.hpp"
#include "inkling/study/outcomes/outcome_kind.hpp"

namespace inkling {
namespace {

Json class_json(const Evaluation& evaluation, Index label, Random random) {
  const Estimate recall = recall_of(evaluation, label);
  const Estimate precision = precision_of(evaluation, label);
  Json json{{"name", evaluation.units.outcome.names[label]},
            {"participants", class_sizes(evaluation)[label]},
            {"recall", recall},
            {"precision", precision},
            {"f1", recall.value == 0 ? 0 : 2 * recall.value * precision.value / (recall.value + precision.value)},
            {"auc", auc_of(evaluation, label)},
            {"brier", squared_error_of(evaluation, label)},
            {"brier_skill", r_squared_of(evaluation, label)}};
  if (evaluation.units.outcome.binary() && label == 0) return json;
  json["roc"] = Json::array();
  for (const auto& [rate, sensitivity] : roc_band(evaluation, label, random)) {
    json["roc"].push_back({rate, sensitivity.value, sensitivity.low, sensitivity.high});
  }
  json["calibration"] = Json::array();
  for (const CalibrationBin& bin : calibration_curve(evaluation, label)) {
    json["calibration"].push_back({{"predicted", bin.predicted}, {"observed", bin.observed}, {"people", bin.people}});
  }
  return json;
}

std::string calibrated_text(const Protocol& protocol, std::string_view calls) {
  return fmt::format("Probabilities were calibrated by logistic scaling in up to {} inner folds, and {}.",
                     protocol.inner_folds, calls);
}

class SeveralClasses : public OutcomeKind {
 public:
  OutcomeWording wording(const Outcome& outcome) const override {
    return {.kind = "classes",
            .metric = "balanced accuracy",
            .task = fmt::format("told {} apart", list_of(outcome.names)),
            .interval = "The 95 % interval of balanced accuracy is Wilson's score interval"};
  }

  std::string definition(const Outcome& outcome, const std::string& column) const override {
    return fmt::format("The outcome was the column '{}', with the classes {}.", column, list_of(outcome.names));
  }

  std::string calibration_text(const Protocol& protocol) const override {
    return calibrated_text(protocol, "each person was assigned to their highest-scoring class");
  }

  /// An AUC of 0.8, and as far from chance with more classes.
  double useful_level(const Outcome& outcome) const override { return std::lerp(chance_level(outcome), 1, 0.6); }

  Json performance(const Evaluation& evaluation, Values /*p_values*/, Random random) const override {
    Json json{{"accuracy", accuracy_of(evaluation)}, {"balanced_accuracy", balanced_accuracy_of(evaluation)}};
    const Matrix confusion = confusion_of(evaluation);
    for (Index label = 0; label < confusion.rows(); ++label) {
      json["classes"].push_back(class_json(evaluation, label, random));
      json["confusion"].push_back(std::vector<double>(confusion.row(label).begin(), confusion.row(label).end()));
    }
    return json;
  }

  Json subgroup_figures(const Evaluation& evaluation) const override {
    constexpr double fewest_of_a_class = 3;
    if (class_sizes(evaluation).minCoeff() < fewest_of_a_class) return {{"not_run", "too few of a class"}};
    return Json::object();
  }

  std::vector<std::string> prediction_header(const Outcome& outcome) const override {
    std::vector<std::string> header = score_header(outcome);
    header.front() = "outcome";
    return header;
  }

  void write_prediction(CsvWriter& csv, const Outcome& truth, Index unit, const Prediction& prediction) const override {
    csv.text(truth.names[truth.class_of(unit)]).text(prediction.predicted);
    for (const double probability : prediction.probabilities) csv.number(probability);
  }

  std::vector<std::string> score_header(const Outcome& outcome) const override {
    std::vector<std::string> header{"score", "predicted"};
    for (const std::string& name : outcome.names) header.push_back("probability_" + name);
    return header;
  }

  void write_score(CsvWriter& csv, const Prediction& prediction, const Calibration& /*calibration*/) const override {
    csv.number(std::ranges::max(prediction.scores)).text(prediction.predicted);
    for (const double probability : prediction.probabilities) csv.number(probability);
  }
};

class TwoClasses final : public SeveralClasses {
 public:
  OutcomeWording wording(const Outcome& outcome) const override {
    return {.kind = "classes",
            .metric = "AUC",
            .task = fmt::format("told {} from {}", outcome.names[1], outcome.names[0]),
            .interval =
                "The AUC was computed from case–control pairs within test folds; its 95 % interval is Newcombe's score "
                "interval"};
  }

  std::string definition(const Outcome& outcome, const std::string& column) const override {
    return fmt::format("The outcome was the column '{}', with the classes {} ({} positive).", column,
                       list_of(outcome.names), outcome.names[1]);
  }

  std::string calibration_text(const Protocol& protocol) const override {
    return calibrated_text(protocol, protocol.threshold
                                         ? fmt::format("the threshold was fixed at {:g}", *protocol.threshold)
                                         : "the threshold was chosen there by Youden's index");
  }

  Index first_output() const override { return 1; }

  Json performance(const Evaluation& evaluation, Values p_values, Random random) const override {
    Json json = SeveralClasses::performance(evaluation, p_values, random);
    json.update(hit_rates(evaluation));
    json["brier"] = squared_error_of(evaluation, 1);
    json["points"] = points_json(evaluation.units.truth(1), view(pooled(evaluation, &Fold::scores), 1));
    return json;
  }

  Json subgroup_figures(const Evaluation& evaluation) const override {
    const Json refusal = SeveralClasses::subgroup_figures(evaluation);
    return refusal.empty() ? hit_rates(evaluation) : refusal;
  }

  std::vector<std::string> prediction_header(const Outcome& /*outcome*/) const override {
    return {"outcome", "score", "probability", "predicted"};
  }

  void write_prediction(CsvWriter& csv, const Outcome& truth, Index unit, const Prediction& prediction) const override {
    write_score(csv.text(truth.names[truth.class_of(unit)]), prediction, {});
  }

  std::vector<std::string> score_header(const Outcome& /*outcome*/) const override {
    return {"score", "probability", "predicted"};
  }

  void write_score(CsvWriter& csv, const Prediction& prediction, const Calibration& /*calibration*/) const override {
    csv.number(prediction.scores[1]).number(prediction.probabilities[1]).text(prediction.predicted);
  }

 private:
  static Json hit_rates(const Evaluation& evaluation) {
    return {{"sensitivity", recall_of(evaluation, 1)}, {"specificity", recall_of(evaluation, 0)}};
  }
};

}  // namespace

const OutcomeKind& several_classes() {
  static const SeveralClasses kind;
  return kind;
}

const OutcomeKind& two_classes() {
  static const TwoClasses kind;
  return kind;
}

}  // namespace inkling
