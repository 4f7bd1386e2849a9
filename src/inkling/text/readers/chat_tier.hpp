#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "inkling/text/transcript.hpp"

namespace inkling::text {

/// What follows `*PAR:` in CHAT. Absent if a square bracket is left open.
std::optional<Turn> read_chat_tier(std::string_view tier);

}  // namespace inkling::text
