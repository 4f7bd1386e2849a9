#include "inkling/wearable/quantity.hpp"

namespace inkling {
namespace {

enum class Dimension { count, length, energy, rate, time };

Dimension dimension_of(Quantity quantity) {
  switch (quantity) {
    case Quantity::steps:
      return Dimension::count;
    case Quantity::distance_m:
      return Dimension::length;
    case Quantity::energy_kcal:
    case Quantity::active_kcal:
    case Quantity::resting_kcal:
      return Dimension::energy;
    default:
      return is_rate(quantity) ? Dimension::rate : Dimension::time;
  }
}

struct KnownUnit {
  Dimension dimension;
  std::string_view name;
  double factor;
};

// HealthKit's spellings ("Cal" is a kilocalorie and "cal" a calorie), and those of column names.
constexpr auto known_units = std::to_array<KnownUnit>({
    {Dimension::count, "count", 1},
    {Dimension::energy, "kcal", 1},
    {Dimension::energy, "Cal", 1},
    {Dimension::energy, "cal", 0.001},
    {Dimension::energy, "kJ", 1 / 4.184},
    {Dimension::energy, "kj", 1 / 4.184},
    {Dimension::energy, "J", 1 / 4184.0},
    {Dimension::rate, "count/min", 1},
    {Dimension::rate, "count/s", 60},
    {Dimension::rate, "Hz", 60},
    {Dimension::rate, "bpm", 1},
    {Dimension::length, "m", 1},
    {Dimension::length, "km", 1000},
    {Dimension::length, "cm", 0.01},
    {Dimension::length, "mi", 1609.344},
    {Dimension::length, "miles", 1609.344},
    {Dimension::length, "yd", 0.9144},
    {Dimension::length, "ft", 0.3048},
    {Dimension::length, "in", 0.0254},
    {Dimension::time, "min", 1},
    {Dimension::time, "minutes", 1},
    {Dimension::time, "h", 60},
    {Dimension::time, "hr", 60},
    {Dimension::time, "hours", 60},
    {Dimension::time, "s", 1 / 60.0},
    {Dimension::time, "sec", 1 / 60.0},
    {Dimension::time, "seconds", 1 / 60.0},
    {Dimension::time, "ms", 1 / 60000.0},
});

}  // namespace

bool is_possible(Quantity quantity, double value) {
  switch (dimension_of(quantity)) {
    case Dimension::count:
      return value >= 0 && value <= 200'000;
    case Dimension::length:
      return value >= 0 && value <= 500'000;
    case Dimension::energy:
      return value >= 0 && value <= 30'000;
    case Dimension::rate:
      return value >= 20 && value <= 250;
    default:
      return value >= 0 && value <= 25 * 60;  // The day on which clocks go back.
  }
}

std::optional<double> unit_factor(Quantity quantity, std::string_view unit) {
  const Dimension dimension = dimension_of(quantity);
  for (const KnownUnit& known : known_units) {
    if (known.dimension == dimension && known.name == unit) return known.factor;
  }
  return std::nullopt;
}

void Totals::fill_from(const Totals& other) {
  for (std::size_t i = 0; i < quantity_count; ++i) {
    if (is_missing(values_[i])) values_[i] = other.values_[i];
  }
}

}  // namespace inkling
