#pragma once

#include <string_view>
#include <vector>

#include "inkling/text/syntax/features.hpp"
#include "inkling/text/syntax/sentence.hpp"

namespace inkling::text {

/// Cuts a paragraph into tokens. White space always ends one, and a run of letters or of digits is never cut.
/// Elsewhere `decide`, given the offset in bytes, says whether the token goes on (1) or ends (0).
std::vector<Token> tokenise(std::string_view paragraph, const Decide& decide);

}  // namespace inkling::text
