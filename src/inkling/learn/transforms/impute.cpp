#include "inkling/base/missing.hpp"
#include "inkling/learn/prepare.hpp"
#include "inkling/learn/steps.hpp"
#include "inkling/stats/summary.hpp"

namespace inkling {
namespace {

class Imputer final : public Fitted {
 public:
  explicit Imputer(Vector fills) : fills_(std::move(fills)) {}

  Predictors apply(const Predictors& rows) const override {
    expect_columns(rows, fills_.size());
    Predictors filled = rows;
    for (Index j = 0; j < fills_.size(); ++j) {
      for (double& value : filled.values.col(j)) value = is_missing(value) ? fills_[j] : value;
    }
    return filled;
  }

  Json save() const override { return Saving("impute").vector("fills", fills_).done(); }

 private:
  Vector fills_;
};

FittedPtr fit_imputer(const Predictors& rows, bool median) {
  const Vector weights = participant_weights(rows.participants);
  Vector fills = rows.values.transpose() * weights / weights.sum();
  WeightedColumn sorted;
  for (Index j = 0; j < fills.size(); ++j) {
    if (median) {
      sorted.assign(view(rows.values, j), weights);
      fills[j] = sorted.quantile(0.5);
    } else if (is_missing(fills[j])) {
      fills[j] = weighted_mean(view(rows.values, j), view(weights));
    }
    // A column with no values becomes a constant, which every model ignores.
    if (is_missing(fills[j])) fills[j] = 0;
  }
  return std::make_shared<Imputer>(std::move(fills));
}

StepPtr make_impute(const Options& options) {
  const std::string method = options.choice("method");
  return define_step(
      {.phrase = {method + " imputation", ""}, .fit = [median = method == "median"](const Dataset& data, Random) {
         return fit_imputer(data.predictors, median);
       }});
}

}  // namespace

StepEntry impute_step() {
  return {"impute",
          "Fills each missing value from the training rows of its column.",
          {{"method", "mean", "What fills the gap.", {}, {"mean", "median"}}},
          make_impute,
          [](const Json& saved) -> FittedPtr { return std::make_shared<Imputer>(Saved(saved).vector("fills")); }};
}

}  // namespace inkling
