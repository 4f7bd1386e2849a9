#pragma once

#include <string>

#include "inkling/base/json.hpp"
#include "inkling/evaluation/cross_validation.hpp"
#include "inkling/stats/intervals.hpp"
#include "inkling/stats/summary.hpp"

namespace inkling {

/// `{"value": 0.8, "interval": [0.7, 0.9]}`.
void to_json(Json& json, const Estimate& estimate);

/// The headline metric of an evaluation: metric, value, interval and participants.
Json headline_json(const Evaluation& evaluation);

/// `headline_json` with its name, and its difference from `reference` on the same folds.
Json compared_json(const std::string& name, const Evaluation& evaluation, const Evaluation& reference);

/// Adds `q_value`, by Benjamini and Hochberg, beside each row's `p_value`.
void add_q_values(Json& rows);

/// One list of them all.
Json joined_rows(std::vector<std::vector<Json>> parts);

/// Pairs of truth and prediction, sorted so that their order tells nothing about who they are, and thinned evenly.
Json points_json(Values truth, Values predictions);

}  // namespace inkling
