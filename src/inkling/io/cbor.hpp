#pragma once

#include <string_view>

#include "inkling/base/json.hpp"

namespace inkling {

/// Reads what `Json::to_cbor` wrote. Damage, or a value past the limits of JSON, is a DataError that gives the cause
/// alone.
Json parse_cbor(std::string_view bytes);

}  // namespace inkling
