#include "inkling/learn/trees/random_cuts.hpp"

#include <algorithm>
#include <cmath>

namespace inkling {

void RandomCuts::place(std::span<const std::int32_t> columns, const std::array<double, lanes>& along,
                       std::span<const TreeRow> rows) {
  rows_ = rows;
  // Spare lanes repeat the last column.
  const auto column = [&](std::size_t lane) { return view(x_, columns[std::min(lane, columns.size() - 1)]).data(); };
  const std::array from{column(0), column(1), column(2), column(3), column(4), column(5), column(6), column(7)};
  Lanes least{FourDoubles{} + HUGE_VAL, FourDoubles{} + HUGE_VAL};
  Lanes most{-least.low, -least.high};
  Lanes* next = values_.data();
  for (const TreeRow row : rows) {
    const FourDoubles low{from[0][row], from[1][row], from[2][row], from[3][row]};
    const FourDoubles high{from[4][row], from[5][row], from[6][row], from[7][row]};
    least = {least.low < low ? least.low : low, least.high < high ? least.high : high};
    most = {most.low > low ? most.low : low, most.high > high ? most.high : high};
    *next++ = {low, high};
  }
  most_ = {most.low, most.high};
  thresholds_.low = least.low + FourDoubles{along[0], along[1], along[2], along[3]} * (most.low - least.low);
  thresholds_.high = least.high + FourDoubles{along[4], along[5], along[6], along[7]} * (most.high - least.high);
}

void RandomCuts::sum_left(const GainTerm* terms, Index stride, Sums& sums) const {
  constexpr FourDoubles nothing{};
  Lanes weight{nothing, nothing};
  Lanes deviation{nothing, nothing};
  const Lanes* values = values_.data();
  for (const TreeRow row : rows_) {
    const GainTerm term = terms[row * stride];
    const auto low = values->low <= thresholds_.low;
    const auto high = values->high <= thresholds_.high;
    weight.low += low ? term.weight : nothing;
    weight.high += high ? term.weight : nothing;
    deviation.low += low ? term.deviation : nothing;
    deviation.high += high ? term.deviation : nothing;
    ++values;
  }
  sums.weight = {weight.low, weight.high};
  sums.deviation = {deviation.low, deviation.high};
}

}  // namespace inkling
