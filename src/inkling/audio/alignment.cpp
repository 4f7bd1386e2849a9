#include "inkling/audio/alignment.hpp"

#include <algorithm>
#include <limits>

namespace inkling::audio {

std::vector<int> align_tokens(const std::vector<Eigen::ArrayXXf>& heads) {
  const Eigen::Index steps = heads.at(0).rows();
  const Eigen::Index tokens = heads[0].cols();
  Eigen::ArrayXXf fit = Eigen::ArrayXXf::Zero(steps, tokens);
  for (const Eigen::ArrayXXf& attention : heads) {
    const Eigen::ArrayXXf centred = attention.colwise() - attention.rowwise().mean().eval();
    fit += centred.colwise() / (centred.square().rowwise().mean().sqrt() + 1e-12F).eval();
  }
  Eigen::ArrayXXf best = Eigen::ArrayXXf::Constant(steps + 1, tokens + 1, -std::numeric_limits<float>::infinity());
  best(0, 0) = 0;
  for (Eigen::Index token = 0; token < tokens; ++token) {
    for (Eigen::Index step = 0; step < steps; ++step)
      best(step + 1, token + 1) =
          fit(step, token) + std::max({best(step, token), best(step + 1, token), best(step, token + 1)});
  }
  std::vector<int> starts(tokens);
  for (Eigen::Index step = steps - 1, token = tokens - 1; step >= 0 && token >= 0;) {
    starts[token] = step;
    const float both = best(step, token);
    const float earlier_step = best(step, token + 1);
    const float earlier_token = best(step + 1, token);
    if (std::max(both, earlier_step) >= earlier_token) --step;
    if (std::max(both, earlier_token) > earlier_step || both == earlier_step) --token;
  }
  return starts;
}

}  // namespace inkling::audio
