#include <algorithm>
#include <cmath>

#include "inkling/base/missing.hpp"
#include "inkling/learn/prepare.hpp"
#include "inkling/learn/steps.hpp"
#include "inkling/stats/distributions.hpp"
#include "inkling/stats/summary.hpp"

namespace inkling {
namespace {

void blank_column(std::span<double> column) {
  for (double& value : column) value = is_missing(value) ? missing : 0;
}

/// Each column's map is a line through its knots. With `extend` there are two and the line runs on beyond them;
/// otherwise it levels off. A column with none becomes 0.
struct Scaler final : Fitted {
  void add_knot(double value, double score) {
    values.push_back(value);
    scores.push_back(score);
  }

  /// All the rows' binary searches go down a level together, so that none waits for its own last comparison.
  void interpolate(Index first, Index count, std::span<double> column, Indices& lows) const {
    lows.assign(column.size(), first);
    for (Index left = count - 1; left > 1; left -= left / 2) {
      for (std::size_t i = 0; i < column.size(); ++i) lows[i] += (values[lows[i] + left / 2] <= column[i]) * (left / 2);
    }
    for (std::size_t i = 0; i < column.size(); ++i) {
      const Index low = lows[i];
      const double along = std::clamp((column[i] - values[low]) / (values[low + 1] - values[low]), 0.0, 1.0);
      column[i] = scores[low] + along * (scores[low + 1] - scores[low]);
    }
  }

  void stretch(Index first, std::span<double> column) const {
    Eigen::Map<Eigen::ArrayXd> cells(column.data(), std::ssize(column));
    cells = (cells - values[first]) * (1 / (values[first + 1] - values[first]));
  }

  void apply_clip(Matrix& x) const {
    if (std::isinf(clip)) return;
    for (double& value : std::span(x.data(), x.size())) value = std::min(std::max(value, -clip), clip);
  }

  Predictors apply(const Predictors& rows) const override {
    expect_columns(rows, std::ssize(ends));
    Predictors scaled = rows;
    Indices lows;
    for (Index j = 0, first = 0; j < std::ssize(ends); first = ends[j++]) {
      const std::span column(scaled.values.data() + j * rows.rows(), rows.rows());
      if (ends[j] - first < 2) {
        blank_column(column);
      } else if (extend) {
        stretch(first, column);
      } else {
        interpolate(first, ends[j] - first, column, lows);
      }
    }
    apply_clip(scaled.values);
    return scaled;
  }

  Json save() const override {
    Saving saving("scale");
    if (!std::isinf(clip)) saving.number("clip", clip);
    return saving.vector("values", values).vector("scores", scores).indices("ends", ends).flag("extend", extend).done();
  }

  std::vector<double> values;
  std::vector<double> scores;
  /// Where each column's knots end.
  Indices ends;
  bool extend = true;
  double clip = HUGE_VAL;
};

/// The values that become 0 and 1.
using ScaleUnit = std::pair<double, double>;

ScaleUnit standard_unit(const Matrix& x, Index j, const Vector& weights) {
  double total = weights.sum();
  double mean = x.col(j).dot(weights) / total;
  double squares = ((x.col(j).array() - mean).square() * weights.array()).sum();
  if (is_missing(mean)) {
    mean = weighted_mean(view(x, j), view(weights));
    total = squares = 0;
    for (Index i = 0; i < x.rows(); ++i) {
      if (is_missing(x(i, j))) continue;
      squares += weights[i] * (x(i, j) - mean) * (x(i, j) - mean);
      total += weights[i];
    }
  }
  return {mean, mean + std::sqrt(squares / total)};
}

ScaleUnit range_unit(Values column) {
  ScaleUnit unit{HUGE_VAL, -HUGE_VAL};
  for (const double value : column) unit = {std::min(unit.first, value), std::max(unit.second, value)};
  return unit;
}

/// Where the middle half are all alike, the standard deviation stands in for their range.
ScaleUnit robust_unit(const WeightedColumn& sorted, ScaleUnit standard) {
  const double median = sorted.quantile(0.5);
  const double spread = sorted.quantile(0.75) - sorted.quantile(0.25);
  const double deviation = standard.second - standard.first;
  return {median, median + (spread > 1e-9 * deviation ? spread : deviation)};
}

/// Gives each distinct value the normal quantile of its mid-rank.
class RankKnots {
 public:
  explicit RankKnots(const Vector& weights) : weights_(weights), known_(2 * weights.size() + 1) {}

  /// Also replaces the column's values with their scores, which spares searching the knots for them.
  void add(std::span<double> column, Scaler& scaler) {
    const std::span<const ColumnSorter::Entry> sorted = sorter_.sort(column);
    double total = 0;
    for (const ColumnSorter::Entry entry : sorted) total += weights_[entry.row];
    double below = 0;
    double tied = 0;
    for (std::size_t i = 0, first = 0; i < sorted.size(); ++i) {
      const double value = column[sorted[i].row];
      tied += weights_[sorted[i].row];
      if (i + 1 < sorted.size() && column[sorted[i + 1].row] == value) continue;
      const double share = (below + tied / 2) / total;
      auto& [known_share, score] = known_[first + i];
      if (std::exchange(known_share, share) != share) score = normal_quantile(share);
      scaler.add_knot(value, score);
      for (; first <= i; ++first) column[sorted[first].row] = score;
      below += std::exchange(tied, 0);
    }
  }

 private:
  const Vector& weights_;
  ColumnSorter sorter_;
  /// Columns mostly share their mid-ranks, so the last share at each is kept with its score.
  std::vector<std::pair<double, double>> known_;
};

enum class ScaleMethod { standard, range, robust, rank };

ScaleUnit linear_unit(const Matrix& x, Index j, const Vector& weights, ScaleMethod method, WeightedColumn& sorted) {
  if (method == ScaleMethod::range) return range_unit(view(x, j));
  if (method == ScaleMethod::standard) return standard_unit(x, j, weights);
  sorted.assign(view(x, j), weights);
  return robust_unit(sorted, standard_unit(x, j, weights));
}

Step::Handover fit_scaler(const Dataset& training, ScaleMethod method, double clip) {
  const Vector weights = participant_weights(training.predictors.participants);
  Dataset scaled = training;
  Matrix& x = scaled.predictors.values;
  auto scaler = std::make_shared<Scaler>();
  scaler->extend = method != ScaleMethod::rank;
  scaler->clip = clip;
  scaler->values.reserve(scaler->extend ? 2 * x.cols() : x.size());
  scaler->scores.reserve(scaler->values.capacity());
  WeightedColumn sorted;
  RankKnots ranks(weights);
  for (Index j = 0; j < x.cols(); ++j) {
    const Index first = std::ssize(scaler->values);
    const std::span column(x.data() + j * x.rows(), x.rows());
    if (!varies(column)) {
      blank_column(column);
    } else if (scaler->extend) {
      const auto [zero, one] = linear_unit(x, j, weights, method, sorted);
      scaler->add_knot(zero, 0);
      scaler->add_knot(one, 1);
      scaler->stretch(first, column);
    } else {
      ranks.add(column, *scaler);
    }
    scaler->ends.push_back(std::ssize(scaler->values));
  }
  scaler->apply_clip(x);
  return {std::move(scaler), std::move(scaled)};
}

StepPtr make_scale(const Options& options) {
  const std::vector<std::string>& methods = options.declared("method").choices;
  const auto method = std::ranges::find(methods, options.choice("method")) - methods.begin();
  const double clip = options.number_or("clip", HUGE_VAL);
  const std::array phrases{"standardisation", "scaling to the range 0–1", "scaling by median and interquartile range",
                           "a rank-based normal transform"};
  std::string phrase = phrases.at(method);
  if (!std::isinf(clip)) phrase += fmt::format(" (clipped at ±{:g})", clip);
  const auto hand_over = [=](const Dataset& data, Random) {
    return fit_scaler(data, static_cast<ScaleMethod>(method), clip);
  };
  return define_step({.phrase = {phrase, "the same scaling"},
                      .fit = [=](const Dataset& data, Random random) { return hand_over(data, random).fitted; },
                      .hand_over = hand_over});
}

FittedPtr load_scaler(const Json& json) {
  const Saved saved(json);
  auto scaler = std::make_shared<Scaler>();
  const Vector values = saved.vector("values");
  const Vector scores = saved.vector("scores", values.size());
  for (Index i = 0; i < values.size(); ++i) scaler->add_knot(values[i], scores[i]);
  scaler->ends = saved.indices("ends", values.size() + 1);
  expect_intact(std::ranges::is_sorted(scaler->ends), "ends");
  scaler->extend = saved.flag("extend");
  if (saved.has("clip")) scaler->clip = saved.number("clip");
  return scaler;
}

}  // namespace

StepEntry scale_step() {
  return {"scale",
          "Puts the columns on one scale.",
          {{"method",
            "standard",
            "Mean and SD; least and greatest; median and interquartile range; or the normal score of the rank.",
            {},
            {"standard", "range", "robust", "rank"}},
           {"clip", {}, "Keeps results between minus and plus this; no limit by default.", {.min = 0.01}}},
          make_scale,
          load_scaler};
}

}  // namespace inkling
