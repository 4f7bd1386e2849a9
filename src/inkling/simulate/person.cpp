#include "inkling/simulate/person.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

namespace inkling::simulated {
namespace {

constexpr double day_to_day_correlation = 0.4;
/// About the gap between the groups.
constexpr double decline_units = 2;
constexpr double decline_days = 14;
/// Leaves room for a baseline before the decline, and for finding it afterwards.
constexpr int least_days_for_decline = 56;

double decline_by(const Person& person, int day) {
  if (!person.decline_day) return 0;
  return decline_units * std::clamp((day - *person.decline_day + 1) / decline_days, 0.0, 1.0);
}

std::array<double, 7> draw_deficits(bool impaired, Random random) {
  const double severity = impaired ? random.uniform(0.8, 2.9) : random.normal(0, 0.35);
  const auto cognitive = [&] { return random.normal(severity, 0.4); };
  const auto unrelated = [&] { return random.normal(0.9, 0.8); };
  return {cognitive(), cognitive(), cognitive(), random.normal(0.7 * severity, 0.7),
          unrelated(), unrelated(), unrelated()};
}

int draw_whole(Random& random, double mean, double sd, double least, double most) {
  return static_cast<int>(std::lround(std::clamp(random.normal(mean, sd), least, most)));
}

Person draw_person(const Simulation& simulation, int index, bool impaired) {
  const Random own = Random(simulation.seed).fork("people").fork(index);
  Random background = own.fork("background");
  return {.id = fmt::format("P{:03}", index + 1),
          .impaired = impaired,
          .age = draw_whole(background, 71, 7, 50, 92),
          .female = background.chance(0.5),
          .education_years = draw_whole(background, 14, 3, 6, 22),
          .site = background.chance(0.5) ? "North" : "South",
          .deficits = draw_deficits(impaired, own.fork("deficits")),
          .effect = simulation.effect,
          .days = simulation.days,
          .random = own.fork("behaviour")};
}

}  // namespace

std::vector<double> Person::course(const Trait& trait) const {
  Random stream = random.fork(trait.name);
  const double own = stream.normal();
  const double fresh_sd = std::sqrt(1 - day_to_day_correlation * day_to_day_correlation);
  double form = stream.normal();
  std::vector<double> values(days);
  for (int day = 0; day < days; ++day) {
    const double shift = effect * trait.loading * (deficit(trait.driver) + decline_by(*this, day));
    values[day] = trait.typical * std::exp(trait.spread * (own + shift + trait.daily * form));
    form = stream.normal(day_to_day_correlation * form, fresh_sd);
  }
  return values;
}

std::vector<int> Person::days_using(std::string_view device) const {
  Random stream = random.fork("use").fork(device);
  const double adherence = stream.uniform(0.8, 0.98);
  std::vector<int> used;
  for (int day = 0; day < days; ++day) {
    if (day == 0 || stream.chance(adherence)) used.push_back(day);
    if (stream.chance(0.01)) day += 3 + static_cast<int>(stream.below(5));
  }
  return used;
}

std::vector<Person> draw_people(const Simulation& simulation) {
  Random random = Random(simulation.seed).fork("groups");
  std::vector<int> ranks(simulation.participants);
  std::iota(ranks.begin(), ranks.end(), 0);
  random.shuffle(ranks);
  const int impaired = (simulation.participants + 1) / 2;
  const bool declines = simulation.effect > 0 && simulation.days >= least_days_for_decline;
  const int declining = declines ? (impaired + 4) / 5 : 0;
  std::vector<Person> people;
  for (int i = 0; i < simulation.participants; ++i) {
    Person& person = people.emplace_back(draw_person(simulation, i, ranks[i] < impaired));
    if (ranks[i] < declining) person.decline_day = static_cast<int>(simulation.days * random.uniform(0.45, 0.65));
  }
  return people;
}

}  // namespace inkling::simulated
