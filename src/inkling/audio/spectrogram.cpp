#include "inkling/audio/spectrogram.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "inkling/audio/fourier.hpp"

namespace inkling::audio {
namespace {

constexpr int spectrum_window = 400;
constexpr int spectrum_hop = 160;
constexpr int spectrum_frames = 3000;

/// Slaney's mel scale is linear up to 1 kHz, which is 15 mel.
double hertz_of_mel(double mel) { return mel < 15 ? mel * 200 / 3 : 1000 * std::pow(6.4, (mel - 15) / 27); }

/// Triangles of equal area.
Eigen::MatrixXf mel_filters(int bands) {
  const double step = (15 + 27 * std::log(whisper_rate / 2000.0) / std::log(6.4)) / (bands + 1);
  return Eigen::MatrixXf::NullaryExpr(bands, spectrum_window / 2 + 1, [&](Eigen::Index band, Eigen::Index bin) {
    const double hertz = static_cast<double>(bin) * whisper_rate / spectrum_window;
    const double low = hertz_of_mel(band * step);
    const double middle = hertz_of_mel((band + 1) * step);
    const double high = hertz_of_mel((band + 2) * step);
    return static_cast<float>(
        std::max(0.0, std::min((hertz - low) / (middle - low), (high - hertz) / (high - middle))) * 2 / (high - low));
  });
}

}  // namespace

Eigen::ArrayXXf whisper_spectrogram(std::span<const float> samples, int bands) {
  constexpr int half = spectrum_window / 2;
  const int frames = std::min<int>(spectrum_frames, (samples.size() + half) / spectrum_hop + 1);
  Signal padded = Signal::Zero(samples.size() + 3 * spectrum_window);
  padded.segment(half, samples.size()) = signal_at(samples, 0, samples.size());
  padded.head(half) = padded.segment(half + 1, half).reverse();
  const Signal window =
      (Signal::LinSpaced(spectrum_window, 0, spectrum_window - 1) * (std::numbers::pi_v<float> / spectrum_window))
          .sin()
          .square();
  Fourier fourier(spectrum_window);
  Eigen::MatrixXf power(half + 1, frames);
  for (int frame = 0; frame < frames; ++frame)
    power.col(frame) = fourier.power(padded.segment(frame * spectrum_hop, spectrum_window) * window);
  Eigen::ArrayXXf logs = Eigen::ArrayXXf::Constant(bands, spectrum_frames, -10);
  logs.leftCols(frames) = (mel_filters(bands) * power).array().max(1e-10F).log() / std::numbers::ln10_v<float>;
  return (logs.max(logs.maxCoeff() - 8) + 4) / 4;
}

}  // namespace inkling::audio
