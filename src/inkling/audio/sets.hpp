#pragma once

#include <string>
#include <vector>

#include "inkling/audio/turns.hpp"

namespace inkling::audio {

/// All that is kept of a recording. No sound can be made from it.
struct Heard {
  /// In the order of each set's features.
  std::vector<double> voice;
  std::vector<double> timing;
  bool held_vowel = false;
  /// "aac at 44.1 kHz".
  std::string encoding;
};

/// With its notes for `check`, and a `Heard` as its content.
Recording measure_recording(const OwnSound& own, bool said_to_be_vowel, Quality& quality);

FeatureSet voice_set();
FeatureSet speech_timing_set();

}  // namespace inkling::audio
