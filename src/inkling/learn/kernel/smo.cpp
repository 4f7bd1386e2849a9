#include "inkling/learn/kernel/smo.hpp"

#include <algorithm>
#include <cmath>

namespace inkling {
namespace {

/// libsvm's, and so scikit-learn's.
constexpr double smo_tolerance = 1e-3;

struct SmoPair {
  Multiplier* up = nullptr;
  Multiplier* down = nullptr;
  double gain = 0;
  double step = 0;
};

/// The pair whose exchange lowers the objective most; none once the group is solved.
SmoPair best_smo_pair(KernelCache& kernel, std::span<Multiplier> group) {
  SmoPair best;
  double top = -HUGE_VAL;
  for (Multiplier& m : group) {
    const double residual = m.value < m.high ? m.residual : -HUGE_VAL;
    best.up = residual > top ? &m : best.up;
    top = std::max(top, residual);
  }
  if (!best.up) return {};
  const Vector& column = kernel.column(best.up->row);
  const Vector& diagonal = kernel.diagonal();
  const double own = diagonal[best.up->row];
  double widest = 0;
  for (Multiplier& m : group) {
    const double gap = m.value > m.low ? std::max(top - m.residual, 0.0) : 0;
    const double curvature = std::max(own + diagonal[m.row] - 2 * column[m.row], 1e-12);
    widest = std::max(widest, gap);
    if (gap * gap > best.gain * curvature) best = {best.up, &m, gap * gap / curvature, gap / curvature};
  }
  return widest < smo_tolerance ? SmoPair{} : best;
}

}  // namespace

void solve_smo(KernelCache& kernel, std::span<Multiplier> multipliers, std::size_t split) {
  for (const Multiplier& start : multipliers) {
    if (start.value == 0) continue;
    kernel.trim();
    const Vector& column = kernel.column(start.row);
    for (Multiplier& m : multipliers) m.residual -= start.value * column[m.row];
  }
  const std::size_t most_steps = 20'000 + 100 * multipliers.size();
  for (std::size_t i = 0; i < most_steps; ++i) {
    kernel.trim();
    const SmoPair first = best_smo_pair(kernel, multipliers.first(split));
    const SmoPair second = best_smo_pair(kernel, multipliers.subspan(split));
    const auto& [up, down, gain, free_step] = first.gain > second.gain ? first : second;
    if (!down) return;
    const double room_up = up->high - up->value;
    const double room_down = down->value - down->low;
    const double step = std::min({free_step, room_up, room_down});
    up->value = step == room_up ? up->high : up->value + step;
    down->value = step == room_down ? down->low : down->value - step;
    const Vector& raised = kernel.column(up->row);
    const Vector& lowered = kernel.column(down->row);
    for (Multiplier& m : multipliers) m.residual -= step * (raised[m.row] - lowered[m.row]);
  }
}

double shared_residual(std::span<const Multiplier> group) {
  double sum = 0;
  double count = 0;
  double least = -HUGE_VAL;
  double most = HUGE_VAL;
  for (const Multiplier& m : group) {
    const double slack = 1e-9 * (m.high - m.low);
    if (m.value <= m.low + slack) {
      least = std::max(least, m.residual);
    } else if (m.value >= m.high - slack) {
      most = std::min(most, m.residual);
    } else {
      sum += m.residual;
      ++count;
    }
  }
  if (count > 0) return sum / count;
  if (std::isinf(least)) return most;
  return std::isinf(most) ? least : (least + most) / 2;
}

}  // namespace inkling
