#include <algorithm>

#include "inkling/base/text.hpp"
#include "inkling/text/letters.hpp"
#include "inkling/text/readers/chat_tier.hpp"
#include "inkling/text/readers/formats.hpp"
#include "inkling/text/readers/recording.hpp"

namespace inkling::text {
namespace {

/// Headers and tiers, each with the indented lines that continue it.
std::vector<std::string> chat_entries(std::string_view text) {
  std::vector<std::string> entries;
  for (const std::string_view raw : split(text, '\n')) {
    const std::string_view line = trim(raw);
    if (line.empty()) continue;
    const bool stray_indent = raw.starts_with(' ') && line.find_first_of("*%@") == 0 && line.find(':') < 16;
    if (!entries.empty() && (raw.starts_with('\t') || raw.starts_with(' ')) && !stray_indent) {
      (entries.back() += ' ') += line;
    } else {
      entries.emplace_back(line);
    }
  }
  return entries;
}

/// "PAR Ann Participant, INV Investigator": a code, perhaps a name, and a role.
void read_chat_cast(std::string_view header, Cast& cast) {
  for (const std::string_view person : split(header, ',')) {
    const std::vector<std::string_view> words = split_at_blanks(person);
    if (!words.empty()) cast.aliases[std::string(words.front())].assign(words.begin() + 1, words.end());
  }
}

/// The `%wor` tier times each word. Where it skips one, the gap would look like a pause, so it is not used.
void read_chat_word_times(std::string_view tier, Turn& turn) {
  const std::optional<Turn> timed = read_chat_tier(tier);
  const auto spoken =
      std::ranges::count_if(turn.items, [](const Item& item) { return has_letter_or_digit(item.text); });
  if (timed && spoken > 0 && std::ssize(timed->times) >= spoken) turn.times = timed->times;
}

std::vector<Recording> read_chat(const File& file, const Source& source, Quality& quality) {
  Transcript transcript{.style = Transcript::Style::coded};
  Cast cast{.usual = "PAR"};
  for (const std::string_view entry : chat_entries(read_text_file(file, source))) {
    const std::size_t colon = entry.find(':');
    const std::string_view name = trim(entry.substr(0, colon));
    const std::string_view content = colon == std::string_view::npos ? "" : trim(entry.substr(colon + 1));
    if (name == "@Languages") {
      transcript.language = content.substr(0, content.find_first_of(", "));
    } else if (name == "@Participants") {
      read_chat_cast(content, cast);
    } else if (name == "%wor" && !transcript.turns.empty()) {
      read_chat_word_times(content, transcript.turns.back());
    } else if (!name.starts_with('@') && !name.starts_with('%')) {
      const bool labelled = name.starts_with('*') && name.find_first_of(" \t") == std::string_view::npos;
      std::optional<Turn> turn = labelled && colon != std::string_view::npos ? read_chat_tier(content) : std::nullopt;
      if (turn) turn->speaker = name.substr(1);
      if (!turn) quality.drop("damaged CHAT line");
      transcript.turns.push_back(std::move(turn).value_or(Turn()));
    }
  }
  return record_transcript(std::move(transcript), file, source, quality, cast);
}

}  // namespace

Format chat_format() {
  return {"chat", "TalkBank's CHAT (.cha), with its fillers, retracing, replacements and times.",
          [](const File& file, std::string_view head, const Source&) {
            return file.extension() == ".cha" || trim(head).starts_with("@UTF8") || trim(head).starts_with("@Begin");
          },
          read_chat};
}

}  // namespace inkling::text
