#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace inkling::collect {

/// Digits and capitals that cannot be mistaken for each other, from the system's randomness.
std::string random_code(std::size_t length);

/// A secret of over 190 bits. Keep only its `hash_of`.
inline std::string random_token() { return random_code(40); }

/// Argon2id, with its salt and costs.
std::string hash_password(std::string_view password);
bool password_matches(const std::string& hash, std::string_view password);

}  // namespace inkling::collect
