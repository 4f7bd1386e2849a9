#pragma once

#include <functional>

#include "inkling/evaluation/cross_validation.hpp"
#include "inkling/stats/distributions.hpp"
#include "support/random_table.hpp"
#include "support/testing.hpp"

namespace inkling::testing {

/// A model with known scores, which shows its training rows to `watch`. It learns nothing: a number's estimate is the
/// first column, and the positive class's score is that column's logistic.
class FirstColumn : public Step {
 public:
  explicit FirstColumn(std::function<void(const Dataset&)> watch = {}) : watch_(std::move(watch)) {}

  FittedPtr fit(const Dataset& training, Random) const override {
    if (watch_) watch_(training);
    return std::make_shared<Scores>(training.outcome.has_classes());
  }
  bool predicts() const override { return true; }
  std::string describe() const override { return "the first column"; }

 private:
  struct Scores : Fitted {
    explicit Scores(bool classes) : classes(classes) {}
    Predictors apply(const Predictors& rows) const override {
      if (!classes) return rows.take_columns(Indices{0});
      Matrix scores(rows.rows(), 2);
      scores.col(1) = rows.values.col(0).unaryExpr(&logistic);
      scores.col(0) = 1 - scores.col(1).array();
      return rows.with_columns({{}, {}}, scores);
    }
    Json save() const override { return {}; }
    bool classes;
  };

  std::function<void(const Dataset&)> watch_;
};

inline StepPtr step_of(const char* json) { return make_step(Settings(Json::parse(json))); }

inline Evaluation evaluate(const Step& model, const Dataset& data, const Protocol& protocol,
                           Detail detail = Detail::scores) {
  Progress silent;
  return cross_validate(model, data, make_plan(data, protocol, Random(5)), protocol, detail, Random(6), silent);
}

}  // namespace inkling::testing
