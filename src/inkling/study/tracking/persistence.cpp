#include "inkling/study/tracking/persistence.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include "inkling/study/tracking/noise.hpp"

namespace inkling::tracking {
namespace {

constexpr std::array<double, Grid::RowsAtCompileTime> correlations{0, 0.2, 0.35, 0.5, 0.65, 0.8, 0.92};
constexpr std::array<double, Grid::ColsAtCompileTime> wanders{0.1, 0.25, 0.4, 0.65, 1, 1.7, 3};

/// A series is read in blocks of eight weeks, so that a change spoils only one. A block is read when it has so many
/// days; after the first, only at the lengths that are multiples of four weeks.
constexpr std::array<std::size_t, 5> block_lengths{14, 21, 28, 42, 56};
/// Calendar days for each day with data go up by √2 from one table of spectra to the next.
constexpr int paces = 10;
/// The prior odds that a block's likeliest step is a real change, and the SD of its size over the day-to-day SD.
constexpr double step_odds = 0.02;
constexpr double step_size = 3;
/// A day is wild beyond so many SDs of the steps from day to day.
constexpr double wild_day = 1.5;
/// However odd a block is, it leaves every belief this share of the likelihood of its favourite.
constexpr float least_likelihood = 0.005F;
/// Real days are not normal and a cohort's people are not alike, so their evidence counts for less.
constexpr float cohort_trust = 0.5F;
/// How fast the log probability falls with each step on the grid: from the shipped values, and from a group's.
constexpr float shipped_decay = 1.25F;
constexpr float member_decay = 2;
/// In SDs of the logarithm of the figure.
constexpr double caution = 0.7;

Persistence cell_at(Index cell) {
  return {correlations[cell % Grid::RowsAtCompileTime], wanders[cell / Grid::RowsAtCompileTime]};
}

double pace_of(Stretch days) { return (days.back().day - days.front().day).count() / (days.size() - 1.0); }

/// The variance of the mean of `count` values of variance 1, each of which has this correlation with the next.
double variance_of_mean(double correlation, double count) {
  const double rest = 1 - correlation;
  return ((1 + correlation) / rest - 2 * correlation * (1 - std::pow(correlation, count)) / (count * rest * rest)) /
         count;
}

double roughness_at(Persistence persistence, double pace) {
  double sum = 0;
  for (std::size_t lag = 1; lag <= roughness_lags; ++lag) {
    sum += 1 - std::pow(persistence.correlation, lag) + persistence.wander_covariance(0) -
           persistence.wander_covariance(pace * static_cast<double>(lag));
  }
  return sum / roughness_lags;
}

/// Cosine coefficients of such noise are nearly independent, so its likelihood needs only their variances.
struct Spectra {
  explicit Spectra(Index days) : cosines(days - 1, days) {
    const auto count = static_cast<double>(days);
    Matrix by_lag = Matrix::Zero(days - 1, days);
    for (Index k = 0; k < days - 1; ++k) {
      for (Index i = 0; i < days; ++i) {
        cosines(k, i) = std::sqrt(2 / count) * std::cos(std::numbers::pi * (k + 1.0) * (i + 0.5) / count);
        for (Index j = 0; j <= i; ++j) by_lag(k, i - j) += (i == j ? 1 : 2) * cosines(k, i) * cosines(k, j);
      }
    }
    for (int pace = 0; pace < paces; ++pace) {
      const double gap = std::exp2(pace / 2.0);
      const Matrix covariances = Matrix::NullaryExpr(days, Grid::SizeAtCompileTime, [&](Index lag, Index cell) {
        const Persistence own = cell_at(cell);
        return (std::pow(own.correlation, lag) + own.wander_covariance(gap * static_cast<double>(lag))) /
               roughness_at(own, gap);
      });
      precisions[pace] = by_lag.lazyProduct(covariances).cwiseInverse();
      log_determinants[pace] = -precisions[pace].array().log().colwise().sum();
    }
  }

  Matrix cosines;
  /// Coefficients by cells of the grid, for a roughness of 1.
  std::array<Matrix, paces> precisions;
  std::array<Vector, paces> log_determinants;
};

const Spectra& spectra_of(std::size_t days) {
  static const std::vector<Spectra> all(block_lengths.begin(), block_lengths.end());
  return all[std::ranges::find(block_lengths, days) - block_lengths.begin()];
}

/// Without the weekly pattern, and with lone wild days drawn in towards their neighbours.
Vector tamed_values(Stretch days) {
  const Noise weekly{.weekend = weekend_offset(days)};
  std::vector<double> values;
  std::vector<double> steps;
  for (const Observation& day : days) values.push_back(weekly.adjusted(day));
  for (std::size_t i = 1; i < values.size(); ++i) steps.push_back(values[i] - values[i - 1]);
  const double limit = wild_day * clipped_sd(steps);
  Vector tamed(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    std::array<double, 5> near{};
    std::copy_n(values.begin() + std::clamp<std::size_t>(i, 2, values.size() - 3) - 2, near.size(), near.begin());
    std::ranges::sort(near);
    tamed[i] = std::clamp(values[i], near[2] - limit, near[2] + limit);
  }
  return tamed.array() - tamed[0];
}

/// 0 before the day that parts the values best, and 1 from it.
Vector likeliest_step(const Vector& values) {
  const Index count = values.size();
  const double centre = values.mean();
  std::pair<double, Index> best{};
  double sum = 0;
  for (Index before = 1; before < count; ++before) {
    sum += values[before - 1] - centre;
    best = std::max(best, {sum * sum / static_cast<double>(before * (count - before)), before});
  }
  Vector step = Vector::Ones(count);
  step.head(best.second).setZero();
  return step;
}

/// With the block's own level and spread integrated out.
Grid block_evidence(Stretch days) {
  const Spectra& spectra = spectra_of(days.size());
  const auto pace = std::clamp<long>(std::lround(2 * std::log2(pace_of(days))), 0, paces - 1);
  const Vector values = tamed_values(days);
  const Vector seen = spectra.cosines * values;
  if (!std::isnormal(seen.squaredNorm())) return Grid::Zero();
  const Vector step = spectra.cosines * likeliest_step(values);
  const auto sums = [&](const Vector& a, const Vector& b) -> Eigen::ArrayXd {
    return spectra.precisions[pace].transpose() * a.cwiseProduct(b).eval();
  };
  const Eigen::ArrayXd squares = sums(seen, seen);
  const Eigen::ArrayXd room = 1 + step_size * step_size * sums(step, step);
  const Eigen::ArrayXd left = 1 - (step_size * sums(seen, step)).square() / room / squares;
  const double half_freedom = static_cast<double>(seen.size()) / 2;
  const Eigen::ArrayXd logs = -spectra.log_determinants[pace].array() / 2 - half_freedom * squares.log() +
                              (1 + step_odds * left.pow(-half_freedom) / room.sqrt()).log();
  const Eigen::ArrayXf relative = (logs - logs.maxCoeff()).cast<float>();
  return (Eigen::Map<const Grid>(relative.data()).exp() + least_likelihood).log();
}

Grid normalised(const Grid& logs) {
  const Grid odds = (logs - logs.maxCoeff()).max(-40).exp();
  return odds / odds.sum();
}

float steps_from(std::span<const double> grid, double value, Index place) {
  const auto nearest = std::ranges::min_element(grid, {}, [&](double own) { return std::abs(own - value); });
  return static_cast<float>(std::abs(nearest - grid.begin() - place));
}

Grid log_prior(Persistence likeliest) {
  return Grid::NullaryExpr([&](Index row, Index column) {
    return -shipped_decay *
           (steps_from(correlations, likeliest.correlation, row) + steps_from(wanders, likeliest.wander, column));
  });
}

/// What a belief about a group says of one of its members.
Grid loosened(const Grid& logs) {
  using Square = Eigen::Matrix<float, Grid::RowsAtCompileTime, Grid::ColsAtCompileTime>;
  static const Square spread = Square::NullaryExpr(
      [](Index row, Index column) { return std::exp(-member_decay * static_cast<float>(std::abs(row - column))); });
  const Grid odds = spread * Square(normalised(logs)) * spread;
  return odds / odds.sum();
}

}  // namespace

double Persistence::wander_covariance(double days) const {
  return wander * wander * std::exp(-days / wander_memory_days);
}

double Persistence::spell_variance(Stretch days) const { return variance_of_mean(correlation, days.size()); }

double Persistence::wander_variance(Stretch days) const {
  return wander * wander * variance_of_mean(std::exp(-pace_of(days) / wander_memory_days), days.size());
}

double Persistence::roughness(Stretch days) const { return roughness_at(*this, pace_of(days)); }

Evidence evidence_in(Stretch series) {
  Evidence evidence;
  for (std::size_t start = 0; start < series.size(); start += block_lengths.back()) {
    const Grid earlier = evidence.empty() ? Grid::Zero() : evidence.back().total;
    for (const std::size_t length : block_lengths) {
      if (start + length > series.size() || (start > 0 && length % 28 != 0)) continue;
      evidence.push_back({series[start + length - 1].day, earlier + block_evidence(series.subspan(start, length))});
    }
  }
  return evidence;
}

Evidence pool_evidence(std::span<const Evidence* const> series) {
  std::map<Day, Grid> gains;
  for (const Evidence* own : series) {
    Grid before = Grid::Zero();
    for (const auto& [day, total] : *own) {
      gains.try_emplace(day, Grid::Zero()).first->second += total - before;
      before = total;
    }
  }
  Evidence pooled;
  Grid total = Grid::Zero();
  for (const auto& [day, gain] : gains) pooled.push_back({day, total += gain});
  return pooled;
}

Grid known_on(const Evidence& evidence, Day day) {
  const auto later = std::ranges::upper_bound(evidence, day, {}, &DatedEvidence::day);
  return later == evidence.begin() ? Grid::Zero() : std::prev(later)->total;
}

Belief::Belief(Persistence shipped, const Grid& other_measures, const Grid& other_courses, const Grid& own) {
  static const Grid usual = log_prior({});
  const Grid prior = normalised(log_prior(shipped)) + loosened(usual + cohort_trust * other_measures);
  weights_ = normalised(loosened(prior.log() + cohort_trust * other_courses).log() + own);
}

double Belief::cautious(const std::function<double(Persistence)>& figure) const {
  double total = 0;
  double sum = 0;
  double squares = 0;
  for (Index cell = 0; cell < weights_.size(); ++cell) {
    const double weight = weights_(cell);
    if (weight < 1e-3) continue;
    const double value = std::log(figure(cell_at(cell)));
    total += weight;
    sum += weight * value;
    squares += weight * value * value;
  }
  return std::exp(sum / total + caution * std::sqrt(std::max(0.0, squares / total - std::pow(sum / total, 2))));
}

}  // namespace inkling::tracking
