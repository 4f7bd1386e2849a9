#pragma once

#include <span>

#include "inkling/typing/session.hpp"

namespace inkling {

/// Gives keys that were logged by what they write the hand and row that they have on the keyboard's layout. That is
/// the stated one, or else the one that the language or the letters show.
void place_keys(std::span<Press> presses, const SessionSettings& settings, Quality& quality);

}  // namespace inkling
