#include <optional>

#include "inkling/base/text.hpp"
#include "inkling/io/json.hpp"
#include "inkling/io/number.hpp"
#include "inkling/text/items.hpp"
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
  const auto start = whisper_number(in_ms ? whisper_field(offsets, "from") : whisper_field(part, "start"));
  const auto end = whisper_number(in_ms ? whisper_field(offsets, "to") : whisper_field(part, "end"));
  if (!start || !end) return std::nullopt;
  const double per_second = in_ms ? 1000 : 1;
  return TimeSpan{*start / per_second, *end / per_second};
}

/// The words' times if all have them, since a word without one would look like a pause; or else the segment's.
std::vector<TimeSpan> whisper_times(const Json& segment) {
  const Json& words = whisper_field(segment, "words");
  std::vector<TimeSpan> times;
  for (const Json& word : words) {
    if (const auto time = whisper_time(word)) times.push_back(*time);
  }
  if (!times.empty() && times.size() == words.size()) return times;
  const auto whole = whisper_time(segment);
  return whole ? std::vector{*whole} : std::vector<TimeSpan>();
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

std::vector<Recording> read_whisper(const File& file, const Source& source, Quality& quality) {
  const Json json = parse_json(with_null_for_nan(read_text_file(file, source)), {file.name(), 1});
  const Json& segments = whisper_field(json, json.contains("segments") ? "segments" : "transcription");
  if (!segments.is_array()) {
    throw DataError({file.name()}, "This JSON has no list of \"segments\". Export it from Whisper as verbose JSON.");
  }
  const Json& summary = json.contains("result") ? whisper_field(json, "result") : json;
  Transcript transcript{whisper_label(whisper_field(summary, "language")), Transcript::Style::recognised};
  for (const Json& segment : segments) {
    const Json& text = whisper_field(segment, "text");
    if (text.is_string()) {
      transcript.turns.push_back({whisper_label(whisper_field(segment, "speaker")),
                                  split_items(text.get<std::string>()), whisper_times(segment)});
    } else {
      quality.drop("segment without text");
      transcript.turns.emplace_back();
    }
  }
  return record_transcript(std::move(transcript), file, source, quality);
}

bool is_whisper_json(const File& file, std::string_view head, const Source& /*source*/) {
  if (file.extension() != ".json" || !trim(head).starts_with('{')) return false;
  const auto has = [&](std::string_view key) { return head.find(key) != std::string_view::npos; };
  // The whole text comes first, and in a long recording it fills the head.
  const bool text_first = head.substr(0, 200).find("\"text\"") != std::string_view::npos;
  return text_first || (has("\"text\"") && (has("\"segments\"") || has("\"transcription\"")));
}

}  // namespace

Format whisper_format() {
  return {"whisper", "JSON from Whisper, WhisperX (with speakers) or whisper.cpp.", is_whisper_json, read_whisper};
}

}  // namespace inkling::text
