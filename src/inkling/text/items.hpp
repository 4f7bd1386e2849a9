#pragma once

#include <string_view>
#include <vector>

#include "inkling/text/transcript.hpp"

namespace inkling::text {

/// Words and punctuation, by Unicode's word boundaries, in any script. A contraction or a hyphenated word is one word.
/// A transcriber's remarks ("[laughs]", "(inaudible)", "xxx") and time stamps are left out.
std::vector<Item> split_items(std::string_view text);

/// Gives the role of filler to the language's sounds of hesitation.
void mark_fillers(Transcript& transcript);

}  // namespace inkling::text
