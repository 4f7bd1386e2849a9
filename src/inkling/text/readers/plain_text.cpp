#include "inkling/text/readers/plain_text.hpp"

#include <algorithm>

#include "inkling/base/text.hpp"
#include "inkling/text/items.hpp"
#include "inkling/text/readers/clock.hpp"
#include "inkling/text/readers/formats.hpp"
#include "inkling/text/readers/labels.hpp"
#include "inkling/text/readers/recording.hpp"
#include "inkling/text/sentence_ends.hpp"

namespace inkling::text {
namespace {

bool has_sentence_stops(std::string_view text) {
  return text.find_first_of(".?!") != std::string_view::npos ||
         std::ranges::any_of(split_items(text), [](const Item& item) { return is_sentence_stop(item, {}); });
}

/// Lines that nobody said: a time stamp, or Teams' notes on the meeting.
bool is_unspoken_line(std::string_view line) {
  return parse_clock(line) || line.ends_with(" started transcription") || line.ends_with(" stopped transcription");
}

std::vector<TextLine> lines_of_plain_text(std::string_view text) {
  const bool line_is_sentence = !has_sentence_stops(text);
  std::vector<TextLine> lines;
  std::size_t block = 0;
  for (const std::string_view raw : split(text, '\n')) {
    const std::string_view line = trim(raw);
    // Whisper prints "[00:00.000 --> 00:04.000] text".
    const std::size_t close = line.starts_with('[') ? line.find(']') : std::string_view::npos;
    const auto timing = close == std::string_view::npos ? std::nullopt : parse_timing(line.substr(1, close - 1));
    if (timing) {
      lines.push_back({std::string(line.substr(close + 1)), ++block, {}, {*timing}});
    } else if (line.empty()) {
      ++block;
    } else if (!is_unspoken_line(line)) {
      lines.push_back({std::string(line), line_is_sentence ? ++block : block});
    }
  }
  return lines;
}

/// Older Teams documents: a timing, the speaker's name and the speech, each on a line. Empty for any other text.
std::vector<TextLine> lines_of_teams_document(std::string_view text) {
  std::vector<std::string_view> rows = split(text, '\n');
  std::erase_if(rows, [](std::string_view row) { return trim(row).empty(); });
  std::vector<TextLine> lines;
  for (std::size_t i = 0; i < rows.size(); i += 3) {
    const auto timing = parse_timing(rows[i]);
    if (!timing || i + 2 >= rows.size()) return {};
    lines.push_back({std::string(rows[i + 2]), i, std::string(trim(rows[i + 1])), {*timing}});
  }
  return lines;
}

/// Among bare files, a .txt may also be a folder's notes, a log in a layout that Inkling does not know, or the typed
/// chat that Zoom saves beside a meeting's transcript.
bool is_plain_text(const File& file, std::string_view head, const Source& source) {
  if (file.extension() != ".txt") return false;
  const std::string name = fold(file.path().stem().string());
  const auto digits = std::ranges::count_if(head, [](char c) { return c >= '0' && c <= '9'; });
  const bool log = head.size() > 200 && 3 * digits > std::ssize(head) && head.find("-->") == std::string_view::npos;
  const bool chat = name.ends_with("chat") && head.find_first_of("0123456789") == 0;
  return source.in_study || !(log || chat || name == "readme" || name == "license" || name == "licence");
}

}  // namespace

Transcript read_plain_text(std::string_view text, const Source& source) {
  std::vector<TextLine> lines = lines_of_teams_document(text);
  if (lines.empty()) {
    lines = lines_of_plain_text(text);
    read_speaker_labels(lines, source);
  }
  Transcript transcript{.turns = turns_of_lines(lines)};
  for (Turn& turn : transcript.turns) {
    if (turn.times.empty() && !turn.items.empty()) turn.items.back().ends_sentence = true;
  }
  return transcript;
}

Format plain_text_format() {
  return {"text", "Plain text (.txt): prose, or a dialogue with `Name:` before each turn.", is_plain_text,
          [](const File& file, const Source& source, Quality& quality) {
            return record_transcript(read_plain_text(read_text_file(file, source), source), file, source, quality);
          }};
}

}  // namespace inkling::text
