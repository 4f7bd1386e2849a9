#include "inkling/learn/trees/lightgbm.hpp"

#include <LightGBM/c_api.h>
#include <fmt/format.h>

namespace inkling {
namespace {

using LightGbmHandle = std::unique_ptr<void, int (*)(void*)>;

void check_lightgbm(int status) {
  if (status != 0) throw DataError(fmt::format("Boosting failed: {}. Check its settings.", LGBM_GetLastError()));
}

LightGbmHandle lightgbm_rows(const Problem& problem, const std::string& parameters) {
  const auto rows = static_cast<int>(problem.x.rows());
  void* created = nullptr;
  check_lightgbm(LGBM_DatasetCreateFromMat(problem.x.data(), C_API_DTYPE_FLOAT64, rows,
                                           static_cast<int>(problem.x.cols()), 0, parameters.c_str(), nullptr,
                                           &created));
  LightGbmHandle dataset(created, LGBM_DatasetFree);
  std::vector<float> labels(rows);
  std::vector<float> weights(rows);
  for (int row = 0; row < rows; ++row) {
    labels[row] =
        problem.classes() ? static_cast<float>(problem.labels[row]) : static_cast<float>(problem.targets(row));
    weights[row] = static_cast<float>(problem.weights[row]);
  }
  check_lightgbm(LGBM_DatasetSetField(created, "label", labels.data(), rows, C_API_DTYPE_FLOAT32));
  check_lightgbm(LGBM_DatasetSetField(created, "weight", weights.data(), rows, C_API_DTYPE_FLOAT32));
  return dataset;
}

Json dump_booster(void* booster, int rounds) {
  std::string text(4096 + 8192 * static_cast<std::size_t>(rounds), '\0');
  for (std::int64_t length = 0;; text.resize(length)) {
    check_lightgbm(
        LGBM_BoosterDumpModel(booster, 0, -1, C_API_FEATURE_IMPORTANCE_SPLIT, std::ssize(text), &length, text.data()));
    if (length <= std::ssize(text)) return Json::parse(text.c_str());
  }
}

/// Weights are counts of rows, as in LightGBM's own SHAP values.
void copy_lightgbm_node(const Json& node, std::int32_t index, Index score, TreeEnsemble& trees) {
  if (!node.contains("split_feature")) {
    trees.nodes[index].weight = node.value("leaf_count", 1.0);
    trees.values_of(index)[score] = node["leaf_value"].get<double>();
    return;
  }
  const auto threshold = node["threshold"].get<double>();
  // In a column that was complete in training, LightGBM would read a missing value as 0. The larger side is safer.
  const auto count = [](const Json& child) { return child.value("leaf_count", child.value("internal_count", 0.0)); };
  const bool missing_left = node["missing_type"] == "NaN" ? node["default_left"].get<bool>()
                                                          : count(node["left_child"]) >= count(node["right_child"]);
  const std::int32_t left = trees.add_nodes(2);
  trees.nodes[index] = {threshold, count(node), node["split_feature"].get<std::int32_t>(), left, missing_left};
  copy_lightgbm_node(node["left_child"], left, score, trees);
  copy_lightgbm_node(node["right_child"], left + 1, score, trees);
}

std::string lightgbm_objective(const Problem& problem) {
  if (!problem.classes()) return "regression";
  return problem.targets.cols() == 2 ? "binary" : fmt::format("multiclass num_class={}", problem.targets.cols());
}

}  // namespace

EstimatorPtr train_lightgbm(const Problem& problem, int rounds, const std::string& parameters) {
  // Its log goes to standard output unless each thread says otherwise.
  LGBM_RegisterLogCallback([](const char*) {});
  const std::string all = fmt::format(
      "objective={} {} num_threads=1 deterministic=true force_col_wise=true verbosity=-1 feature_pre_filter=false",
      lightgbm_objective(problem), parameters);
  const LightGbmHandle dataset = lightgbm_rows(problem, all);
  void* created = nullptr;
  check_lightgbm(LGBM_BoosterCreate(dataset.get(), all.c_str(), &created));
  const LightGbmHandle booster(created, LGBM_BoosterFree);
  // A round that finds no split is not the end: the next draws other rows and columns.
  for (int round = 0, found_none = 0; round < rounds; ++round) {
    check_lightgbm(LGBM_BoosterUpdateOneIter(booster.get(), &found_none));
  }

  auto trees = std::make_shared<TreeEnsemble>();
  trees->link = problem.classes() ? Link::log_odds : Link::identity;
  trees->width = score_count(trees->link, problem.targets.cols());
  const Json dump = dump_booster(booster.get(), rounds);
  for (const Json& tree : dump["tree_info"]) {
    const std::int32_t root = trees->add_nodes(1);
    copy_lightgbm_node(tree["tree_structure"], root, std::ssize(trees->roots) % trees->width, *trees);
    trees->roots.push_back(root);
  }
  return trees;
}

}  // namespace inkling
