#include <algorithm>

#include <fmt/format.h>

#include "inkling/simulate/kinds.hpp"

namespace inkling::simulated {
namespace {

std::vector<OutputFile> wearable_files(const Person& person) {
  const std::vector<double> steps = person.course({"steps", 6000, 0.4, -strong, Ability::attention, 0.8});
  const std::vector<double> sleep_hours = person.course({"sleep", 7, 0.1, -strong, Ability::memory, 1.2});
  const std::vector<double> sitting_hours =
      person.course({.name = "sitting", .typical = 9, .spread = 0.13, .daily = 0.8});
  const std::vector<double> heart_rate = person.course({"heart_rate", 72, 0.1, strong, Ability::language});
  const std::vector<double> stride_m = person.course({"stride", 0.68, 0.08, -slight, Ability::movement});
  const std::vector<double> resting_kcal =
      person.course({"resting_energy", person.female ? 1350.0 : 1650.0, 0.1, -strong, Ability::memory, 0.2});

  Random random = person.random.fork("watch");
  const double weekend_activity = 0.9 * log_normal(random, 0.15);
  const double ride_chance = random.chance(0.3) ? random.uniform(0.1, 0.4) : 0;
  std::string csv = "date,energy_kcal,sleep_hours,steps,sitting_hours,heart_rate,distance_m,cycling_hours\n";
  for (const int day : person.days_using("watch")) {
    csv += format_day(date_of(day));
    if (day > 0 && random.chance(0.04)) {
      csv += ",,,,,,,\n";  // not worn
      continue;
    }
    const bool weekend = day % 7 >= 5;
    const double walked = std::min(steps[day] * (weekend ? weekend_activity : 1), 40'000.0);
    const double activity = std::log(walked / 6000);
    const double slept = std::min(sleep_hours[day] + (weekend ? 0.4 : 0), 13.0);
    const double sat = std::clamp(sitting_hours[day] - activity, 2.0, 21 - slept);
    const double cycled = random.chance(ride_chance) ? random.uniform(0.3, 1.3) : 0;
    const bool worn_at_night = random.chance(0.93);
    csv += fmt::format(",{:.0f},{},{:.0f},{:.2f},{:.1f},{:.0f},{:.2f}\n",
                       resting_kcal[day] + 200 + 0.04 * walked + 300 * cycled,
                       worn_at_night ? fmt::format("{:.2f}", slept) : "", walked, sat,
                       std::min(heart_rate[day] + 2 * activity, 150.0), walked * stride_m[day], cycled);
  }
  return {{fmt::format("watch/{}.csv", person.id), csv}};
}

}  // namespace

Kind wearable_kind() {
  return {"wearable", R"(
# A watch's totals for each day.
[[data]]
kind = "wearable"
files = "watch/{participant}.csv"
weekend = ["Saturday", "Sunday"]
)",
          wearable_files};
}

}  // namespace inkling::simulated
