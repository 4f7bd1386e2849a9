#include <algorithm>
#include <map>

#include "inkling/base/missing.hpp"
#include "inkling/learn/composites/average.hpp"
#include "inkling/learn/prepare.hpp"
#include "inkling/learn/steps.hpp"
#include "inkling/learn/transforms/columns.hpp"

namespace inkling {
namespace {

Indices rows_with_data(const Predictors& rows) {
  Indices found;
  for (Index row = 0; row < rows.rows(); ++row) {
    const bool tokens = !rows.tokens.empty() && rows.tokens[row] && !rows.tokens[row]->empty();
    if (tokens || !rows.values.row(row).array().isNaN().all()) found.push_back(row);
  }
  return found;
}

/// The first part picks one kind's columns, and the second scores the rows that have any of them.
struct FittedKind final : FittedComposite {
  Predictors apply(const Predictors& rows) const override {
    const Predictors own = parts[0]->apply(rows);
    Predictors scored = parts[1]->apply(own);
    const Indices present = rows_with_data(own);
    for (Index row = 0; row < rows.rows(); ++row) {
      if (!std::ranges::binary_search(present, row)) scored.values.row(row).setConstant(missing);
    }
    return scored;
  }

  Json save() const override { return Saving("fuse").steps("parts", parts).done(); }
};

/// In the order of their names, so that the order of a study's files changes nothing.
std::map<std::string, Indices> columns_by_kind(const Predictors& rows) {
  std::map<std::string, Indices> kinds;
  for (Index j = 0; j < std::ssize(rows.columns); ++j) kinds[rows.columns[j].kind].push_back(j);
  if (!rows.tokens.empty()) kinds.try_emplace(token_kind);
  return kinds;
}

struct FusePlan {
  FittedPtr fit(const Dataset& data, Random random) const {
    auto fused = std::make_shared<FittedAverage>();
    std::vector<FittedPtr> uninformed;
    for (const auto& [kind, columns] : columns_by_kind(data.predictors)) {
      const FittedPtr picker = keep_columns(data.predictors.values.cols(), columns, kind == token_kind);
      Dataset own{picker->apply(data.predictors), data.outcome, data.side_targets};
      const Indices rows = rows_with_data(own.predictors);
      if (std::ssize(rows) < data.rows()) own = own.take_rows(rows);
      auto part = std::make_shared<FittedKind>();
      part->parts = {picker, (by_kind.contains(kind) ? by_kind.at(kind) : each)->fit(own, random)};
      // A kind that only one class has would score people by whether they have it.
      (varying_columns(own.outcome.values).empty() ? uninformed : fused->parts).push_back(part);
    }
    if (fused->parts.empty()) fused->parts = uninformed;
    fused->names = data.outcome.names;
    fused->weights.assign(fused->parts.size(), 1);
    fused->log_odds = log_odds && data.outcome.has_classes() && fused->parts.size() > 1;
    return fused;
  }

  std::string describe(Mentioned& mentioned) const {
    std::string text = each->describe_after(mentioned) + ", fitted to each kind of data apart";
    for (const auto& [kind, model] : by_kind)
      text += fmt::format(" (for {}: {})", kind, model->describe_after(mentioned));
    return fmt::format("{}, with the {} averaged over the kinds that a person had", text,
                       log_odds ? "log odds" : "predictions");
  }

  StepPtr each;
  std::map<std::string, StepPtr> by_kind;
  bool log_odds;
};

StepPtr make_fuse(const Options& options) {
  FusePlan plan{options.model(options["each"]), {}, options.choice("scale") == "log_odds"};
  const Settings by_kind = options["by_kind"];
  for (const std::string& kind : by_kind.keys()) plan.by_kind[kind] = options.model(by_kind[kind]);
  return define_step({.phrase = {[plan](Mentioned& mentioned) { return plan.describe(mentioned); }, "the same fusion"},
                      .predicts = true,
                      .fit = [plan](const Dataset& data, Random random) { return plan.fit(data, random); }});
}

FittedPtr load_fitted_kind(const Json& json) {
  auto part = std::make_shared<FittedKind>();
  part->parts = Saved(json).steps("parts");
  expect_intact(part->parts.size() == 2, "parts");
  return part;
}

}  // namespace

StepEntry fuse_step() {
  return {"fuse",
          "Fits a model to each kind of data, on the rows that have it, and averages over the kinds that a row has.",
          {{"each", {}, "The model or pipeline."},
           {"by_kind", {}, R"(Others for particular kinds: `{ text = ["tfidf", "linear"] }`.)"},
           average_scale_option()},
          make_fuse,
          load_fitted_kind};
}

}  // namespace inkling
