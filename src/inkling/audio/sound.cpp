#include "inkling/audio/sound.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <Eigen/Core>

namespace inkling::audio {
namespace {

constexpr std::size_t most_samples_kept = 60 * measuring_rate;

std::vector<float> values_within(const std::vector<float>& values, std::span<const Stretch> stretches) {
  std::vector<float> chosen;
  for (const Stretch& stretch : stretches)
    chosen.insert(chosen.end(), values.begin() + stretch.first, values.begin() + stretch.end);
  return chosen;
}

}  // namespace

float value_at_share(std::vector<float> values, double share) {
  if (values.empty()) return faintest_level;
  const auto at = values.begin() + std::lround(share * (values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

Sound::Sound(File file, Mix mix) : file_(std::move(file)), mix_(mix) {
  std::vector<float> waiting;
  float offset = 0;
  encoding_ = decode(file_, mix_, measuring_rate, [&](std::span<const float> piece) {
    if (samples_.size() <= most_samples_kept) samples_.insert(samples_.end(), piece.begin(), piece.end());
    waiting.insert(waiting.end(), piece.begin(), piece.end());
    std::size_t used = 0;
    for (; used + frame_samples <= waiting.size(); used += frame_samples) {
      const Eigen::ArrayXf frame = Eigen::Map<const Eigen::ArrayXf>(&waiting[used], frame_samples);
      // A microphone's steady offset is no sound.
      offset += (frame.mean() - offset) * (levels_.empty() ? 1 : 0.2F);
      levels_.push_back((frame - offset).square().mean());
      peaks_.push_back((frame - offset).abs().maxCoeff());
    }
    waiting.erase(waiting.begin(), waiting.begin() + used);
  });
  if (samples_.size() > most_samples_kept) samples_ = std::vector<float>();
  float before = levels_.empty() ? 0 : levels_[0];
  for (std::size_t i = 0; i < levels_.size(); ++i) {
    const float power = (before + levels_[i] + levels_[std::min(i + 1, levels_.size() - 1)]) / 3;
    before = std::exchange(levels_[i], 10 * std::log10(power + 1e-12F));
  }
}

float Sound::level_at(double share, std::span<const Stretch> stretches) const {
  return value_at_share(values_within(levels_, stretches), share);
}

float Sound::peak(std::span<const Stretch> stretches) const {
  return value_at_share(values_within(peaks_, stretches), 0.995);
}

std::vector<Stretch> Sound::pieces_of(Stretch stretch, int longest) const {
  std::vector<Stretch> pieces;
  while (stretch.frames() > longest) {
    const auto from = levels_.begin() + stretch.first;
    const int quietest = std::min_element(from + longest / 2, from + longest) - levels_.begin();
    pieces.push_back({std::exchange(stretch.first, quietest), quietest});
  }
  pieces.push_back(stretch);
  return pieces;
}

void Sound::visit(std::span<const Stretch> stretches, int rate,
                  const std::function<void(std::size_t, std::span<const float>)>& take) const {
  const std::int64_t per_frame = rate / frames_per_second;
  std::size_t next = 0;
  std::int64_t position = 0;
  std::vector<float> gathered;
  const auto gather = [&](std::span<const float> piece) {
    for (; next < stretches.size(); ++next) {
      const auto at = [&](int frame) {
        return piece.begin() + std::clamp<std::int64_t>(frame * per_frame - position, 0, std::ssize(piece));
      };
      gathered.insert(gathered.end(), at(stretches[next].first), at(stretches[next].end));
      if (stretches[next].end * per_frame > position + std::ssize(piece)) break;
      take(next, gathered);
      gathered.clear();
    }
    position += std::ssize(piece);
  };
  if (stretches.empty()) return;
  if (rate == measuring_rate && !samples_.empty())
    gather(samples_);
  else
    decode(file_, mix_, rate, gather);
  // Resampling to another rate may round the length down.
  gather(std::vector<float>(2 * per_frame));
}

}  // namespace inkling::audio
