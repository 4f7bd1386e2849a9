#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "inkling/dataset/modality.hpp"
#include "inkling/text/transcript.hpp"

namespace inkling::text {

struct TextLine {
  std::string text;
  /// Lines of one paragraph or cue share this.
  std::size_t block = 0;
  std::string speaker;
  /// On a block's first line.
  std::vector<TimeSpan> times;
};

/// If the lines are a dialogue, moves each `Name:` into `speaker`, and gives the lines that follow it that speaker too.
/// A colon in prose ("Note: ...", "He said: ...") is left alone.
void read_speaker_labels(std::span<TextLine> lines, const Source& source);

/// A turn for each speaker's part of each block.
std::vector<Turn> turns_of_lines(std::span<const TextLine> lines);

}  // namespace inkling::text
