#pragma once

#include <span>
#include <string>

namespace inkling::audio {

/// A WAV file of one channel and 16 bits.
std::string wav_bytes(std::span<const float> samples, int rate);

}  // namespace inkling::audio
