#include "inkling/audio/wav.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace inkling::audio {

std::string wav_bytes(std::span<const float> samples, int rate) {
  std::string bytes = "RIFF";
  const auto put = [&](int size, std::initializer_list<std::int64_t> values) {
    for (const std::int64_t value : values) {
      for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
    }
  };
  put(4, {36 + 2 * std::ssize(samples)});
  bytes += "WAVEfmt ";
  put(4, {16});
  put(2, {1, 1});
  put(4, {rate, 2 * rate});
  put(2, {2, 16});
  bytes += "data";
  put(4, {2 * std::ssize(samples)});
  for (const float sample : samples) put(2, {std::lround(32767 * std::clamp(sample, -1.0F, 1.0F))});
  return bytes;
}

}  // namespace inkling::audio
