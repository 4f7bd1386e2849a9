#pragma once

#include <span>
#include <string_view>

#include "inkling/typing/session.hpp"

namespace inkling {

/// Counts a sentence's words and wrong words, ignoring case and punctuation. `presses` must not be empty.
TypedSentence score_sentence(std::string_view prompt, std::string_view typed, std::span<const Press> presses);

}  // namespace inkling
