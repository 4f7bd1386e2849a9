#pragma once

#include "inkling/base/json.hpp"
#include "inkling/evaluation/cross_validation.hpp"

namespace inkling {

/// Every figure and curve of one evaluation: `classes` and `confusion`, with more for two classes; or `targets`.
Json performance_json(const Evaluation& evaluation, Random random);

}  // namespace inkling
