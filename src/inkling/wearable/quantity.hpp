#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "inkling/base/missing.hpp"

namespace inkling {

/// What wearables report, in the unit that it is kept in.
enum class Quantity {
  steps,
  distance_m,
  energy_kcal,
  active_kcal,
  resting_kcal,
  heart_rate,
  resting_heart_rate,
  sleep_minutes,
  in_bed_minutes,
  sitting_minutes,
  light_minutes,
  moderate_minutes,
  vigorous_minutes,
  cycling_minutes,
  wear_minutes,
};
inline constexpr std::size_t quantity_count = static_cast<std::size_t>(Quantity::wear_minutes) + 1;

/// Rates are averaged over time; the rest add up.
inline bool is_rate(Quantity quantity) {
  return quantity == Quantity::heart_rate || quantity == Quantity::resting_heart_rate;
}

/// Whether a person could reach this in a day.
bool is_possible(Quantity quantity, double value);

/// What to multiply a value in `unit` ("km", "kJ", "hours") by. Empty if that is no unit of this quantity.
std::optional<double> unit_factor(Quantity quantity, std::string_view unit);

/// A day's value of each quantity; missing until set.
class Totals {
 public:
  Totals() { values_.fill(missing); }
  double& operator[](Quantity quantity) { return values_[static_cast<std::size_t>(quantity)]; }
  double operator[](Quantity quantity) const { return values_[static_cast<std::size_t>(quantity)]; }

  /// Takes `other`'s values where this has none.
  void fill_from(const Totals& other);

 private:
  std::array<double, quantity_count> values_{};
};

}  // namespace inkling
