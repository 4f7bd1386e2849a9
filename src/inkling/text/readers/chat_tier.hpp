#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "inkling/text/transcript.hpp"

namespace inkling::text {

/// Anything that took time to say or do: also a fragment, `xxx` or a laugh.
struct ChatSound {
  /// As it was said, then the words that replace it.
  std::vector<std::string> spellings;
  std::optional<TimeSpan> time;
};

struct ChatUtterance {
  Turn turn;
  std::vector<ChatSound> sounds;
};

/// What follows `*PAR:` in CHAT. Absent if a square bracket is left open.
std::optional<ChatUtterance> read_chat_tier(std::string_view tier);

}  // namespace inkling::text
