#pragma once

#include <span>

#include <Eigen/Core>

namespace inkling::audio {

inline constexpr int whisper_rate = 16'000;

/// Whisper's log-mel spectrogram of up to 30 s, padded with silence. Each frame is a column.
Eigen::ArrayXXf whisper_spectrogram(std::span<const float> samples, int bands);

}  // namespace inkling::audio
