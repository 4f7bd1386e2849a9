#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "inkling/language/transcript.hpp"

namespace inkling::language {

/// What follows `*PAR:` in CHAT. Absent if a square bracket is left open.
std::optional<Turn> read_chat_tier(std::string_view tier);

}  // namespace inkling::language
