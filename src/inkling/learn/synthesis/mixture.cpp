#include "inkling/learn/synthesis/mixture.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/base/matrix.hpp"
#include "inkling/base/missing.hpp"
#include "inkling/learn/prepare.hpp"

namespace inkling {
namespace {

/// In SDs of the column. Without a floor, a value that many rows share would have infinite likelihood.
constexpr double narrowest_mode = 0.01;
constexpr int most_em_rounds = 100;

struct MixtureFit {
  std::vector<GaussianMode> modes;
  /// The mean over the rows, less a constant.
  double log_likelihood = -HUGE_VAL;
};

/// Expectation–maximisation on standard scores, whose weights add up to 1.
MixtureFit improve_mixture(std::vector<GaussianMode> modes, const Eigen::ArrayXd& z, const Eigen::ArrayXd& weights) {
  Eigen::ArrayXXd densities(z.size(), std::ssize(modes));
  double reached = -HUGE_VAL;
  for (int round = 0; round < most_em_rounds; ++round) {
    Eigen::ArrayXd total = Eigen::ArrayXd::Zero(z.size());
    for (Index k = 0; k < densities.cols(); ++k) {
      const auto [share, mean, sd] = modes[k];
      densities.col(k) = share / sd * ((z - mean).square() * (-0.5 / (sd * sd))).max(-200.0).exp();
      total += densities.col(k);
    }
    const double before = std::exchange(reached, (weights * total.log()).sum());
    if (reached - before < 1e-4) break;
    for (Index k = 0; k < densities.cols(); ++k) {
      const Eigen::ArrayXd own = weights * densities.col(k) / total;
      auto& [share, mean, sd] = modes[k];
      share = own.sum();
      mean = (own * z).sum() / share;
      sd = std::max(std::sqrt((own * (z - mean).square()).sum() / share), narrowest_mode);
    }
  }
  return {std::move(modes), reached};
}

std::vector<GaussianMode> spread_modes(const std::vector<double>& distinct, int count) {
  std::vector<GaussianMode> modes(count);
  for (int k = 0; k < count; ++k) {
    modes[k] = {1.0 / count, distinct[(2 * k + 1) * distinct.size() / (2 * modes.size())], 1.0 / count};
  }
  return modes;
}

}  // namespace

std::vector<GaussianMode> fit_mixture(Values values, Values weights, int most) {
  const std::vector<double> known = present(values);
  if (known.empty()) return {};
  if (!varies(known)) return {{1, known.front(), 0}};
  Eigen::ArrayXd z = Eigen::Map<const Eigen::ArrayXd>(known.data(), std::ssize(known));
  Eigen::ArrayXd shares(z.size());
  for (std::size_t row = 0, i = 0; row < values.size(); ++row) {
    if (!is_missing(values[row])) shares[static_cast<Index>(i++)] = weights[row];
  }
  shares /= shares.sum();
  const double centre = (shares * z).sum();
  const double spread = std::sqrt((shares * (z - centre).square()).sum());
  z = (z - centre) / spread;

  std::vector<double> distinct(z.begin(), z.end());
  std::ranges::sort(distinct);
  distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
  const auto rows = static_cast<double>(z.size());
  const double cost_of_a_mode = 1.5 * std::log(rows) / rows;
  MixtureFit best;
  for (int count = 1; count <= std::min<Index>(most, std::ssize(distinct)); ++count) {
    MixtureFit trial = improve_mixture(spread_modes(distinct, count), z, shares);
    if (trial.log_likelihood <= best.log_likelihood + cost_of_a_mode) break;
    best = std::move(trial);
  }
  for (GaussianMode& mode : best.modes) mode = {mode.share, centre + spread * mode.mean, spread * mode.sd};
  return best.modes;
}

}  // namespace inkling
