#include <algorithm>

#include "inkling/base/text.hpp"
#include "inkling/io/encoding.hpp"
#include "inkling/text/letters.hpp"
#include "inkling/text/readers/chat_tier.hpp"
#include "inkling/text/readers/clock.hpp"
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

/// The `%wor` tier times words. It may leave out fragments, `xxx` and retraced words, and give a word as it was said or
/// as it was replaced, so its words are matched in order with the main tier's `sounds`.
void read_chat_word_times(std::string_view tier, std::span<const ChatSound> sounds, Turn& turn) {
  const auto timed = read_chat_tier(tier);
  if (!timed || timed->turn.times.empty() || sounds.empty()) return;
  std::vector<std::optional<TimeSpan>> times;
  auto next = sounds.begin();
  for (const ChatSound& word : timed->sounds) {
    const auto is_it = [&](const ChatSound& sound) {
      return std::ranges::count(sound.spellings, word.spellings.front()) > 0;
    };
    const bool goes_on = next != sounds.begin() && next[-1].spellings.size() > 2 && is_it(next[-1]);
    const auto limit = next + std::min<std::ptrdiff_t>(sounds.end() - next, 50);
    if (const auto found = std::find_if(next, limit, is_it); found != limit && (!goes_on || found == next)) {
      if (found != next) times.emplace_back();
      next = found + 1;
    } else if (!goes_on && next != sounds.end()) {
      ++next;
    }
    times.push_back(word.time);
  }
  if (next != sounds.end()) times.emplace_back();
  set_word_times(
      turn, times,
      turn.times.empty() ? std::nullopt : std::optional(TimeSpan{turn.times.front().start_s, turn.times.back().end_s}));
}

std::vector<Recording> read_chat(const File& file, const Source& source, Quality& quality) {
  Transcript transcript{.style = Transcript::Style::coded};
  Cast cast{.usual = "PAR"};
  std::vector<ChatSound> sounds;
  for (const std::string_view entry : chat_entries(read_text_file(file, source, quality))) {
    const std::size_t colon = entry.find(':');
    const std::string_view name = trim(entry.substr(0, colon));
    const std::string_view content = colon == std::string_view::npos ? "" : trim(entry.substr(colon + 1));
    if (name == "@Languages") {
      transcript.language = content.substr(0, content.find_first_of(", "));
    } else if (name == "@Participants") {
      read_chat_cast(content, cast);
    } else if (name == "%wor" && !transcript.turns.empty()) {
      read_chat_word_times(content, sounds, transcript.turns.back());
    } else if (!name.starts_with('@') && !name.starts_with('%')) {
      const bool labelled = name.starts_with('*') && name.find_first_of(" \t") == std::string_view::npos;
      const auto read = labelled && colon != std::string_view::npos ? read_chat_tier(content) : std::nullopt;
      if (!read) quality.drop("damaged CHAT line");
      ChatUtterance utterance = read && !has_bad_byte(entry) ? *read : ChatUtterance();
      if (read && !has_bad_byte(name)) utterance.turn.speaker = name.substr(1);
      transcript.turns.push_back(std::move(utterance.turn));
      sounds = std::move(utterance.sounds);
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
