#pragma once

#include <span>

#include "inkling/audio/fourier.hpp"
#include "inkling/audio/tally.hpp"

namespace inkling::audio {

/// What the spectra of a recording's frames show.
class Timbre {
 public:
  Timbre();

  void add(std::span<const float> samples, int centre, bool voiced);

  /// Smoothed cepstral peak prominence (Hillenbrand and Houde 1996), in dB.
  Tally cpps;
  /// In dB per kHz.
  Tally slope;
  Tally first_formant;
  Tally second_formant;

 private:
  void add_formants(const Eigen::Ref<const Signal>& emphasised);

  Fourier long_{1024};
  Fourier short_{256};
  Signal gaussian_;
  Signal hann_;
};

}  // namespace inkling::audio
