#pragma once

#include <span>
#include <vector>

#include "inkling/audio/tally.hpp"

namespace inkling::audio {

/// How each cycle of the voice differs from the one before it.
class Cycles {
 public:
  /// `pitch` is `track_pitch` of `samples`.
  void add(std::span<const float> samples, std::span<const float> pitch);

  double jitter() const { return ratio(period_changes_.mean(), periods_.mean()); }
  double shimmer() const { return ratio(amplitude_changes_.mean(), amplitudes_.mean()); }

 private:
  void add_pulses(std::span<const float> samples, const std::vector<double>& pulses);

  Tally periods_;
  Tally period_changes_;
  Tally amplitudes_;
  Tally amplitude_changes_;
};

}  // namespace inkling::audio
