#include "inkling/evaluation/instability.hpp"

#include <gmock/gmock.h>

#include "support/random_table.hpp"

namespace inkling::testing {
namespace {

/// Scores that are a person's own level, plus noise, plus a shift of their fold's model with this SD.
double found_between_models(double shift_sd, int repeats) {
  const Dataset data = random_table({.people = 40, .columns = 1}, Random(1));
  Evaluation evaluation{.units = units_of(data)};
  Random random(2);
  for (const auto& splits : make_plan(data, {.repeats = repeats}, Random(3))) {
    auto& folds = evaluation.repeats.emplace_back();
    for (const Split& split : splits) {
      const double shift = random.normal(0, shift_sd);
      Fold& fold = folds.emplace_back(Fold{split.test, data.predictors.take_rows(split.test).values});
      for (double& score : fold.scores.col(0)) score += random.normal(shift, 0.3);
    }
  }
  return variance_between_models(evaluation, [](const Fold& fold, Index i) { return fold.scores(i, 0); });
}

TEST(Instability, FindsTheVarianceOfModelsAndNotThatOfPeople) {
  EXPECT_NEAR(found_between_models(0.5, 200), 0.25, 0.04);
  EXPECT_NEAR(found_between_models(0, 200), 0, 0.005);
  EXPECT_EQ(found_between_models(0.5, 1), 0);
}

TEST(Instability, WidensEachSideInQuadratureWithinTheBounds) {
  const double variance = std::pow(0.04 / 1.96, 2);
  EXPECT_NEAR(widened({0.5, 0.47, 0.53}, variance, 0, 1).low, 0.45, 1e-12);
  EXPECT_EQ(widened({0.98, 0.9, 0.99}, variance, 0, 1).high, 1);
}

}  // namespace
}  // namespace inkling::testing
