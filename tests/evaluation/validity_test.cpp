#include "evaluation/validity.hpp"

#include "evaluation/doubles.hpp"
#include "inkling/evaluation/audit.hpp"

namespace inkling::testing {
namespace {

// The limits allow for the sampling error of these few tables: three standard errors.

constexpr TableShape wide_table{.people = 24, .rows_each = 3, .columns = 40};

TEST(Validity, SelectionOnNoiseStaysAtChanceUnderBothProtocols) {
  for (const auto kind : {Protocol::Kind::folds, Protocol::Kind::leave_one_out}) {
    const NullFigures found =
        null_figures(*selecting_linear_model(), wide_table, {.kind = kind, .repeats = 1, .permutations = 19}, 100);
    EXPECT_NEAR(found.mean_auc, 0.5, 0.05);
    EXPECT_LE(found.significant, 0.115);
  }
}

TEST(Validity, IntervalsCoverTheAucOnFreshPeople) {
  TableShape shape = wide_table;
  shape.informative = 5;
  for (const double auc : {0.5, 0.85}) {
    shape.effect = effect_for_auc(auc, shape);
    EXPECT_GE(
        coverage_figures(*selecting_linear_model(), shape, {.repeats = 2, .inner_folds = 2}, 50).covered.at("auc"),
        0.85);
  }
}

TEST(Audit, SelectingBeforeTheSplitFindsSkillInNoise) {
  const Dataset data = random_table({.columns = 1000}, Random(1));
  const Settings steps(
      Json::parse(R"({"step": "average", "of": [["scale", {"step": "select", "count": 20}, "linear"]]})"));
  EXPECT_GT(headline_of(evaluate(*make_leaky_step(steps, {}, data, Random(2)), data, {})).value, 0.95);
  EXPECT_LT(headline_of(evaluate(*make_step(steps), data, {})).low, 0.5);
}

}  // namespace
}  // namespace inkling::testing
