#include <array>
#include <numeric>
#include <optional>

#include "inkling/base/text.hpp"
#include "inkling/io/json.hpp"
#include "inkling/io/log_text.hpp"
#include "inkling/io/number.hpp"
#include "inkling/text/items.hpp"
#include "inkling/text/letters.hpp"
#include "inkling/text/readers/clock.hpp"
#include "inkling/text/readers/formats.hpp"
#include "inkling/text/readers/recording.hpp"

namespace inkling::text {
namespace {

/// Null where `object` is no object or lacks the key.
const Json& whisper_field(const Json& object, const char* key) {
  static const Json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

std::string whisper_label(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.is_number() ? value.dump() : "";
}

std::optional<double> whisper_number(const Json& value) {
  if (value.is_number()) return value.get<double>();
  return parse_number(whisper_label(value));
}

std::optional<TimeSpan> whisper_time(const Json& part) {
  // whisper.cpp gives milliseconds, under "offsets".
  const Json& offsets = whisper_field(part, "offsets");
  const bool in_ms = offsets.is_object();
  // Transformers gives a pair of seconds.
  const Json& pair = whisper_field(part, "timestamp");
  const bool paired = pair.is_array() && pair.size() == 2;
  const auto time = [&](std::size_t index, const char* ms, const char* seconds) {
    if (paired) return whisper_number(pair[index]);
    return whisper_number(in_ms ? whisper_field(offsets, ms) : whisper_field(part, seconds));
  };
  const auto start = time(0, "from", "start");
  const auto end = time(1, "to", "end");
  if (!start || !end) return std::nullopt;
  const double per_second = in_ms ? 1000 : 1;
  return TimeSpan{*start / per_second, *end / per_second};
}

/// Python writes NaN and Infinity, which JSON lacks, for a score or time that the recogniser could not give.
std::string with_null_for_nan(std::string text) {
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') in_string = !in_string;
    if (in_string) {
      if (text[i] == '\\') ++i;
      continue;
    }
    for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
      if (std::string_view(text).substr(i).starts_with(word)) text.replace(i, word.size(), "null");
    }
  }
  return text;
}

/// A segment, or one of its words.
struct Heard {
  std::string text;
  std::string speaker;
  std::optional<TimeSpan> time;
  std::vector<Heard> words;
};

Heard heard_in(const Json& part) {
  Heard heard{whisper_label(whisper_field(part, part.contains("word") ? "word" : "text"))};
  heard.speaker = whisper_label(whisper_field(part, "speaker"));
  heard.time = whisper_time(part);
  return heard;
}

/// whisper.cpp can give each token a segment. One without a leading space goes on with the word before it.
std::vector<Heard> with_pieces_joined(std::vector<Heard> segments) {
  const auto has_several_words = [](const Heard& segment) {
    return trim(segment.text).find(' ') != std::string_view::npos;
  };
  const bool spaced = 4 * std::ranges::count_if(segments, [](const Heard& s) { return s.text.starts_with(' '); }) >=
                      std::ssize(segments);
  std::vector<Heard> joined;
  for (Heard& segment : segments) {
    const bool piece = spaced && !joined.empty() && !segment.text.empty() && !segment.text.starts_with(' ') &&
                       !joined.back().text.empty() && !joined.back().text.ends_with(' ') && segment.words.empty() &&
                       segment.speaker == joined.back().speaker &&
                       (!has_several_words(segment) || !starts_with_capital(segment.text));
    if (!piece) {
      joined.push_back(std::move(segment));
      continue;
    }
    joined.back().text += segment.text;
    // A stop takes no time to say, whatever time its token is given.
    if (joined.back().time && segment.time && has_letter_or_digit(segment.text))
      joined.back().time->end_s = segment.time->end_s;
  }
  return joined;
}

/// OpenAI's service lists the words beside the segments.
void share_out_words(const Json& words, std::vector<Heard>& segments) {
  if (segments.empty() || std::ranges::any_of(segments, [](const Heard& segment) { return !segment.words.empty(); }))
    return;
  auto segment = segments.begin();
  for (const Json& entry : words) {
    Heard word = heard_in(entry);
    while (word.time && segment + 1 != segments.end() && segment[1].time &&
           std::midpoint(word.time->start_s, word.time->end_s) >= segment[1].time->start_s)
      ++segment;
    segment->words.push_back(std::move(word));
  }
}

std::vector<Heard> whisper_segments(const Json& json, const File& file, Quality& quality) {
  const auto lists = [&](const char* key) { return whisper_field(json, key).is_array(); };
  constexpr std::array keys{"segments", "transcription", "chunks"};
  const auto* const key = std::ranges::find_if(keys, lists);
  if (key == keys.end() && !lists("words")) {
    throw DataError({file.name()}, "This JSON has no list of \"segments\". Export it from Whisper as verbose JSON.");
  }
  std::vector<Heard> segments;
  if (key == keys.end()) {
    segments.push_back(heard_in(json));
  } else {
    for (const Json& segment : whisper_field(json, *key)) {
      const bool has_text = whisper_field(segment, "text").is_string();
      if (!has_text) quality.drop("segment without text");
      segments.push_back(has_text ? heard_in(segment) : Heard());
      for (const Json& word : whisper_field(segment, "words")) segments.back().words.push_back(heard_in(word));
    }
  }
  share_out_words(whisper_field(json, "words"), segments);
  return with_pieces_joined(std::move(segments));
}

/// A WhisperX segment's speaker is only its main one, so a turn ends wherever its words' speaker changes.
void add_whisper_turns(const Heard& segment, std::vector<Turn>& turns) {
  std::vector<Heard> parts;
  for (const Heard& word : segment.words) {
    const std::string& usual = parts.empty() ? segment.speaker : parts.back().speaker;
    const std::string speaker = word.speaker.empty() ? usual : word.speaker;
    if (parts.empty() || parts.back().speaker != speaker) parts.push_back({.speaker = speaker});
    (parts.back().text += word.text) += ' ';
    if (has_letter_or_digit(word.text) || word.text.empty()) parts.back().words.push_back(word);
  }
  if (parts.empty()) parts.push_back({.speaker = segment.speaker});
  for (const Heard& part : parts) {
    turns.push_back({part.speaker, split_items(parts.size() == 1 ? segment.text : part.text)});
    std::vector<std::optional<TimeSpan>> times;
    times.reserve(part.words.size());
    for (const Heard& word : part.words) times.push_back(word.time);
    set_word_times(turns.back(), times, parts.size() == 1 ? segment.time : std::nullopt);
  }
}

std::vector<Recording> read_whisper(const File& file, const Source& source, Quality& quality) {
  // The file may be one line, and whisper.cpp's lists of tokens cut letters in half, so a bad byte costs its segment.
  const std::string text = read_marked_text(file, source.encoding);
  if (trim(text).empty()) throw DataError({file.name()}, "This file is empty. Export it again, or leave it out.");
  const Json json = parse_json(with_null_for_nan(text), {file.name(), 1});
  const Json& summary = json.contains("result") ? whisper_field(json, "result") : json;
  Transcript transcript{whisper_label(whisper_field(summary, "language")), Transcript::Style::recognised};
  const std::vector<Heard> segments = whisper_segments(json, file, quality);
  const std::size_t bad = std::ranges::count_if(segments, has_bad_byte, &Heard::text);
  if (too_many_bad(bad, segments.size())) refuse_bad_bytes(text, source.encoding, file.name());
  quality.drop("line that is not text", bad);
  for (const Heard& segment : segments)
    add_whisper_turns(has_bad_byte(segment.text) ? Heard() : segment, transcript.turns);
  return record_transcript(std::move(transcript), file, source, quality);
}

bool is_whisper_json(const File& file, std::string_view head, const Source& /*source*/) {
  if (file.extension() != ".json" || !trim(head).starts_with('{')) return false;
  const auto has = [&](std::string_view key) { return head.find(key) != std::string_view::npos; };
  // The whole text comes first, and in a long recording it fills the head.
  const bool text_first = head.substr(0, 200).find("\"text\"") != std::string_view::npos;
  return text_first || (has("\"text\"") && (has("\"segments\"") || has("\"transcription\"") || has("\"chunks\"")));
}

}  // namespace

Format whisper_format() {
  return {"whisper", "JSON from Whisper, WhisperX (with speakers) or whisper.cpp.", is_whisper_json, read_whisper};
}

}  // namespace inkling::text
