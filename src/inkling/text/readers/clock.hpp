#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "inkling/text/transcript.hpp"

namespace inkling::text {

/// "1:02:03.5", "02:03,500" or "2:03", in seconds.
std::optional<double> parse_clock(std::string_view text);

/// "00:01.000 --> 00:02.500", and any cue settings after it.
std::optional<TimeSpan> parse_timing(std::string_view line, bool unpadded = false);

/// Older Teams transcripts pad no field, so that 0:0:3.90 is 3 s and 90 ms.
bool has_unpadded_times(std::string_view text);

/// Gives a turn the times of its words, of which any may lack them. `whole` is the turn's own time.
void set_word_times(Turn& turn, std::span<const std::optional<TimeSpan>> words, std::optional<TimeSpan> whole);

}  // namespace inkling::text
