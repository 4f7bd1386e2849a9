#pragma once

#include <optional>
#include <string_view>

#include "inkling/text/transcript.hpp"

namespace inkling::text {

/// "1:02:03.5", "02:03,500" or "2:03", in seconds.
std::optional<double> parse_clock(std::string_view text);

/// "00:01.000 --> 00:02.500", and any cue settings after it.
std::optional<TimeSpan> parse_timing(std::string_view line);

}  // namespace inkling::text
