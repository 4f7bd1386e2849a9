#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "inkling/base/random.hpp"
#include "inkling/dataset/dataset.hpp"

namespace inkling::motor {

/// Of the recordings that something was trained on.
using Fingerprints = std::set<std::uint64_t>;

bool has_windows(const Predictors& rows, Index row);
/// Whether the row holds any of these recordings.
bool is_among(const Fingerprints& seen, const Predictors& rows, Index row);
bool any_among(const Fingerprints& seen, const Predictors& rows);

/// The steps of a window before its padding of zeros.
Index steps_in(const Eigen::MatrixXf& window);

/// The windows of some training rows, drawn so that people weigh the same, and so do the rows of a person.
class WindowPool {
 public:
  struct Drawn {
    const Eigen::MatrixXf* window;
    Index row;
    /// From 0 to 1: where to start reading it, so that a network cannot learn what stood at which step.
    double turn;
  };

  /// The rows that have windows and, if `targets` are given, a target. `rows` must outlive the pool.
  explicit WindowPool(const Predictors& rows, std::span<const double> targets = {});

  Index people() const { return std::ssize(people_); }
  Fingerprints fingerprints() const;
  /// `count` windows of each person, drawn with replacement, in random order.
  std::vector<Drawn> draw(Index count, Random& random) const;

 private:
  const Predictors* rows_;
  std::vector<Indices> people_;
};

}  // namespace inkling::motor
