#pragma once

#include <string_view>

#include "inkling/dataset/modality.hpp"
#include "inkling/text/transcript.hpp"

namespace inkling::text {

/// Prose or a dialogue. An empty line ends a paragraph, and so a sentence; a line break does so only in a text with no
/// stops.
Transcript read_plain_text(std::string_view given, const Source& source);

}  // namespace inkling::text
