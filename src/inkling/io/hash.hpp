#pragma once

#include <string>
#include <string_view>

namespace inkling {

/// BLAKE2b-256, in hexadecimal.
std::string hash_of(std::string_view bytes);

}  // namespace inkling
