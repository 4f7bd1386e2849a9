#include <algorithm>
#include <cmath>

#include "inkling/base/missing.hpp"
#include "inkling/learn/prepare.hpp"
#include "inkling/learn/steps.hpp"
#include "inkling/stats/distributions.hpp"
#include "inkling/stats/summary.hpp"

namespace inkling {
namespace {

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

  Predictors apply(const Predictors& rows) const override {
    expect_columns(rows, std::ssize(ends));
    Predictors scaled = rows;
    Indices lows;
    for (Index j = 0, first = 0; j < std::ssize(ends); first = ends[j++]) {
      auto column = scaled.values.col(j);
      if (ends[j] - first < 2) {
        for (double& value : column) value = is_missing(value) ? missing : 0;
      } else if (extend) {
        column = (column.array() - values[first]) * (1 / (values[first + 1] - values[first]));
      } else {
        interpolate(first, ends[j] - first, std::span(column.data(), column.size()), lows);
      }
      if (std::isinf(clip)) continue;
      for (double& value : column) value = std::min(std::max(value, -clip), clip);
    }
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

/// Gives each distinct value the normal quantile of its mid-rank. Columns mostly share these, hence `known`.
void add_rank_knots(const WeightedColumn& column, std::vector<std::pair<double, double>>& known, Scaler& scaler) {
  const std::vector<WeightedColumn::Item>& sorted = column.items();
  double below = 0;
  double tied = 0;
  for (std::size_t i = 0, first = 0; i < sorted.size(); ++i) {
    tied += sorted[i].weight;
    if (i + 1 < sorted.size() && sorted[i + 1].value == sorted[i].value) continue;
    const double share = (below + tied / 2) / column.total();
    auto& [known_share, score] = known[std::exchange(first, i + 1) + i];
    if (std::exchange(known_share, share) != share) score = normal_quantile(share);
    scaler.add_knot(sorted[i].value, score);
    below += std::exchange(tied, 0);
  }
}

enum class ScaleMethod { standard, range, robust, rank };

FittedPtr fit_scaler(const Predictors& rows, ScaleMethod method, double clip) {
  const Vector weights = participant_weights(rows.participants);
  auto scaler = std::make_shared<Scaler>();
  scaler->extend = method != ScaleMethod::rank;
  scaler->clip = clip;
  scaler->values.reserve(scaler->extend ? 2 * rows.values.cols() : rows.values.size());
  scaler->scores.reserve(scaler->values.capacity());
  WeightedColumn sorted;
  std::vector<std::pair<double, double>> known(2 * rows.rows() + 1);
  const auto add_column = [&](Index j) {
    const Values column = view(rows.values, j);
    if (method == ScaleMethod::robust || method == ScaleMethod::rank) sorted.assign(column, weights);
    if (method == ScaleMethod::rank) {
      add_rank_knots(sorted, known, *scaler);
      return;
    }
    ScaleUnit unit = method == ScaleMethod::range ? range_unit(column) : standard_unit(rows.values, j, weights);
    if (method == ScaleMethod::robust) unit = robust_unit(sorted, unit);
    scaler->add_knot(unit.first, 0);
    scaler->add_knot(unit.second, 1);
  };
  for (Index j = 0; j < rows.values.cols(); ++j) {
    if (varies(view(rows.values, j))) add_column(j);
    scaler->ends.push_back(std::ssize(scaler->values));
  }
  return scaler;
}

StepPtr make_scale(const Options& options) {
  const std::vector<std::string>& methods = options.declared("method").choices;
  const auto method = std::ranges::find(methods, options.choice("method")) - methods.begin();
  const double clip = options.number_or("clip", HUGE_VAL);
  const std::array phrases{"standardisation", "scaling to the range 0–1", "scaling by median and interquartile range",
                           "a rank-based normal transform"};
  std::string phrase = phrases.at(method);
  if (!std::isinf(clip)) phrase += fmt::format(" (clipped at ±{:g})", clip);
  return define_step({.phrase = {phrase, "the same scaling"}, .fit = [=](const Dataset& data, Random) {
                        return fit_scaler(data.predictors, static_cast<ScaleMethod>(method), clip);
                      }});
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
