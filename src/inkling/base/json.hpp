#pragma once

#include <nlohmann/json.hpp>

namespace inkling {

/// Keeps keys in the order written, so that results and settings read as they were composed.
using Json = nlohmann::ordered_json;

}  // namespace inkling
