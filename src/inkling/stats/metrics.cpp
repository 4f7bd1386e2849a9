#include "inkling/stats/metrics.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/base/missing.hpp"

namespace inkling {

double round_score(double score) { return std::round(score * 1e9) / 1e9; }

std::vector<RocPoint> roc_curve(Values truth, Values scores, Values weights) {
  struct Row {
    double score, as_case, as_control;
  };
  std::vector<Row> rows;
  double cases = 0;
  double controls = 0;
  for (std::size_t i = 0; i < truth.size(); ++i) {
    if (is_missing(truth[i]) || is_missing(scores[i])) continue;
    rows.push_back({round_score(scores[i]), truth[i] * weights[i], (1 - truth[i]) * weights[i]});
    cases += rows.back().as_case;
    controls += rows.back().as_control;
  }
  if (cases == 0 || controls == 0) return {};
  std::ranges::stable_sort(rows, std::greater{}, &Row::score);

  std::vector<RocPoint> curve{{HUGE_VAL, 0, 1}};
  double found = 0;
  double false_alarms = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    found += rows[i].as_case;
    false_alarms += rows[i].as_control;
    const double next = i + 1 < rows.size() ? rows[i + 1].score : -HUGE_VAL;
    if (next != rows[i].score)
      curve.push_back({(rows[i].score + next) / 2, found / cases, 1 - false_alarms / controls});
  }
  return curve;
}

double auc(Values truth, Values scores, Values weights) {
  const std::vector<RocPoint> curve = roc_curve(truth, scores, weights);
  if (curve.empty()) return missing;
  double area = 0;
  for (std::size_t i = 1; i < curve.size(); ++i) {
    area += (curve[i - 1].specificity - curve[i].specificity) * (curve[i - 1].sensitivity + curve[i].sensitivity) / 2;
  }
  return area;
}

RocPoint youden_point(Values truth, Values scores, Values weights) {
  std::vector<RocPoint> curve = roc_curve(truth, scores, weights);
  // The two ends call everyone the same, so they are no threshold.
  std::erase_if(curve, [](const RocPoint& point) { return std::isinf(point.threshold); });
  if (curve.empty()) return {missing, missing, missing};
  const auto index = [](const RocPoint& point) { return round_score(point.sensitivity + point.specificity); };
  const double best = index(std::ranges::max(curve, {}, index));
  std::erase_if(curve, [&](const RocPoint& point) { return index(point) < best; });
  return curve[curve.size() / 2];
}

double mean_squared_error(Values truth, Values estimates, Values weights) {
  std::vector<double> squares(truth.size());
  std::ranges::transform(truth, estimates, squares.begin(), [](double a, double b) { return (a - b) * (a - b); });
  return weighted_mean(squares, weights);
}

}  // namespace inkling
