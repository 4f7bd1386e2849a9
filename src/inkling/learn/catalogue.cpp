#include "inkling/learn/catalogue.hpp"

#include <algorithm>

#include "inkling/learn/steps.hpp"

namespace inkling {

std::span<const StepEntry> step_catalogue() {
  // clang-format off
  static const std::vector<StepEntry> entries{
      columns_step(),
      impute_step(),
      scale_step(),
      tfidf_step(),
      lda_step(),
      select_step(),
      forward_select_step(),
      motor_indices_step(),
      ctgan_step(),
      chance_step(),
      linear_step(),
      sparse_step(),
      logistic_step(),
      ridge_step(),
      lasso_step(),
      linear_svm_step(),
      svm_step(),
      nu_svm_step(),
      tree_step(),
      forest_step(),
      extra_trees_step(),
      boosting_step(),
      neighbours_step(),
      qda_step(),
      mlp_step(),
      motor_network_step(),
      pipeline_step(),
      average_step(),
      blend_step(),
      fuse_step(),
      tune_step(),
      stack_step(),
  };
  // clang-format on
  return entries;
}

const StepEntry* find_step(std::string_view name) {
  const std::span<const StepEntry> entries = step_catalogue();
  const auto found = std::ranges::find(entries, name, &StepEntry::name);
  return found == entries.end() ? nullptr : &*found;
}

StepOption cost_option() { return {"C", 1.0, "The cost of errors. Smaller means a simpler model.", {1e-9, 1e9}}; }

StepOption penalty_kind_option() { return {"penalty", "l2", "`l1` sets some slopes to zero.", {}, {"l2", "l1"}}; }

StepOption folds_option() {
  return {"folds", 5, "Inner folds of participants; fewer where a class is smaller than that.", {2, 1000}};
}

}  // namespace inkling
