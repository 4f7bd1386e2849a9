#pragma once

#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "inkling/typing/keystroke.hpp"
#include "inkling/typing/modality.hpp"
#include "support/testing.hpp"

namespace inkling::testing {

inline const Format* typing_format(const File& file, const Source& source = {}) {
  for (const Format& format : typing_modality().formats) {
    if (format.recognises(file, file.head(), source)) return &format;
  }
  return nullptr;
}

inline Measurer typing_measurer(std::string_view set, const Source& source = {}) {
  return std::ranges::find(typing_modality().sets, set, &FeatureSet::name)->prepare(source);
}

/// Files read as a study reads one person's.
struct Typed {
  Source source;
  Quality quality;
  std::vector<Recording> recordings;

  explicit Typed(const std::vector<File>& files, Source settings = {}) : source(std::move(settings)) {
    for (const File& file : files) {
      const Format* format = typing_format(file, source);
      if (!format) throw DataError({file.name()}, "Not recognised.");
      for (Recording& recording : format->read(file, source, quality)) recordings.push_back(std::move(recording));
    }
    recordings = typing_modality().combine(std::move(recordings), source, quality);
  }
  explicit Typed(std::string text, const std::string& name = "keys.csv", Source settings = {})
      : Typed({File::in_memory(name, std::move(text))}, std::move(settings)) {}

  const std::vector<Keystroke>& keystrokes(std::size_t recording = 0) const {
    return recordings.at(recording).as<Typing>().keystrokes;
  }

  /// The value of a feature of any set.
  double operator[](std::string_view feature) const {
    for (const FeatureSet& set : typing_modality().sets) {
      const Measurer measurer = set.prepare(source);
      const auto found = std::ranges::find(measurer.features, feature, &Feature::name);
      if (found != measurer.features.end()) {
        return measurer.measure(recordings).values.at(found - measurer.features.begin());
      }
    }
    throw UsageError("no such feature");
  }

  std::size_t dropped(std::string_view reason) const {
    const auto found = quality.dropped.find(reason);
    return found == quality.dropped.end() ? 0 : found->second;
  }
};

inline const std::string press_header = "key,press_ms,release_ms\n";
inline const std::string event_header = "key,event,time_ms\n";

/// Rows for `text`, a key every 200 ms, held for 80, 81 and 82 ms in turn. < is Backspace; | is a wait of 3 s.
inline std::string key_rows(std::string_view text, long long start_ms = 0, std::string_view more_cells = "") {
  std::string rows;
  int count = 0;
  for (const char c : text) {
    if (c == '|') {
      start_ms += 3000;
      continue;
    }
    rows += fmt::format("\"{}\",{},{}{}\n", c == '<' ? "Backspace" : std::string(1, c), start_ms,
                        start_ms + 80 + count++ % 3, more_cells);
    start_ms += 200;
  }
  return rows;
}

/// 2026-03-10T00:00:00Z, a Tuesday.
inline constexpr long long tuesday_ms = 1'773'100'800'000;
inline constexpr long long hour_ms = 3'600'000;

}  // namespace inkling::testing
