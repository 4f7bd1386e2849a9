#pragma once

#include <vector>

#include <Eigen/Core>

namespace inkling::audio {

/// The step of the sound at which each token starts, by dynamic time warping. Each head's attention has a row for
/// each step and a column for each token.
std::vector<int> align_tokens(const std::vector<Eigen::ArrayXXf>& heads);

}  // namespace inkling::audio
