#include "inkling/learn/motor/windows.hpp"

#include <algorithm>

#include "inkling/base/missing.hpp"

namespace inkling::motor {

bool has_windows(const Predictors& rows, Index row) {
  return !rows.sequences.empty() && rows.sequences[row] && !rows.sequences[row]->windows.empty();
}

bool is_among(const Fingerprints& seen, const Predictors& rows, Index row) {
  return has_windows(rows, row) &&
         std::ranges::any_of(rows.sequences[row]->fingerprints, [&](std::uint64_t own) { return seen.contains(own); });
}

bool any_among(const Fingerprints& seen, const Predictors& rows) {
  for (Index row = 0; row < rows.rows(); ++row) {
    if (is_among(seen, rows, row)) return true;
  }
  return false;
}

Index steps_in(const Eigen::MatrixXf& window) {
  Index steps = window.cols();
  while (steps > 0 && window.col(steps - 1).isZero(0)) --steps;
  return steps;
}

WindowPool::WindowPool(const Predictors& rows, std::span<const double> targets)
    : rows_(&rows), people_(rows_by_participant(rows.participants)) {
  const auto unusable = [&](Index row) {
    return !has_windows(rows, row) || (!targets.empty() && is_missing(targets[row]));
  };
  for (Indices& own : people_) std::erase_if(own, unusable);
  std::erase(people_, Indices{});
}

Fingerprints WindowPool::fingerprints() const {
  Fingerprints all;
  for (const Indices& own : people_) {
    for (const Index row : own) {
      const std::vector<std::uint64_t>& some = rows_->sequences[row]->fingerprints;
      all.insert(some.begin(), some.end());
    }
  }
  return all;
}

std::vector<WindowPool::Drawn> WindowPool::draw(Index count, Random& random) const {
  std::vector<Drawn> drawn;
  drawn.reserve(people() * count);
  for (const Indices& own : people_) {
    for (Index i = 0; i < count; ++i) {
      const Index row = own[random.below(own.size())];
      const std::vector<Eigen::MatrixXf>& windows = rows_->sequences[row]->windows;
      drawn.push_back({&windows[random.below(windows.size())], row, random.uniform()});
    }
  }
  random.shuffle(drawn);
  return drawn;
}

}  // namespace inkling::motor
