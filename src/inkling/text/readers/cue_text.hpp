#pragma once

#include <string_view>
#include <vector>

#include "inkling/text/readers/labels.hpp"

namespace inkling::text {

/// The lines of a WebVTT or SRT cue, without markup, each with the speaker of its voice tag.
std::vector<TextLine> lines_of_cue(std::string_view payload);

}  // namespace inkling::text
