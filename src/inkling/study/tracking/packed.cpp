#include "inkling/study/tracking/packed.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace inkling::tracking {

double drawing_step(Values values) {
  double spread = quantile(values, 0.75) - quantile(values, 0.25);
  if (spread == 0) spread = (std::ranges::max(values) - std::ranges::min(values)) / 10;
  if (spread == 0) spread = std::abs(values.front()) / 100;
  return std::isnormal(spread / 30) ? std::pow(10, std::floor(std::log10(spread / 30))) : 1;
}

std::string packed(Values values, double step) {
  // A browser's numbers are whole up to 2^53.
  constexpr double most_steps = 1e15;
  std::string text;
  std::int64_t last = 0;
  for (const double value : values) {
    const std::int64_t steps = std::llround(std::clamp(value / step, -most_steps, most_steps));
    const std::int64_t change = steps - std::exchange(last, steps);
    std::int64_t rest = change < 0 ? -2 * change - 1 : 2 * change;
    for (; rest >= 32; rest /= 32) text += static_cast<char>(63 + 32 + rest % 32);
    text += static_cast<char>(63 + rest);
  }
  text.shrink_to_fit();
  return text;
}

}  // namespace inkling::tracking
