#include <algorithm>

#include "inkling/io/csv_writer.hpp"
#include "inkling/simulate/kinds.hpp"

namespace inkling::simulated {
namespace {

struct ScaleItem {
  std::string_view name;
  double maximum;
  /// The score without a deficit, and its change for each unit of one.
  double healthy;
  double change;
  Ability ability;
};

// The lists of subdomains in simulate.hpp follow from these abilities.
constexpr auto scale_items = std::to_array<ScaleItem>({
    {"moca_visuospatial", 5, 4.7, -0.9, Ability::planning},
    {"moca_naming", 3, 3, -0.5, Ability::language},
    {"moca_attention", 6, 5.6, -1.1, Ability::attention},
    {"moca_language", 3, 2.7, -0.7, Ability::language},
    {"moca_abstraction", 2, 1.9, -0.5, Ability::planning},
    {"moca_memory", 5, 4, -1.3, Ability::memory},
    {"moca_orientation", 6, 6, -0.9, Ability::memory},
    {"drs2_attention", 37, 36, -1.5, Ability::attention},
    {"drs2_initiation", 37, 36, -3.5, Ability::language},
    {"drs2_construction", 6, 6, -0.6, Ability::planning},
    {"drs2_conceptualization", 39, 38, -3, Ability::perception},
    {"drs2_memory", 25, 24, -3.5, Ability::memory},
    {"fab_similarities", 3, 2.8, -0.6, Ability::planning},
    {"fab_fluency", 3, 2.8, -0.7, Ability::language},
    {"fab_motor_series", 3, 2.9, -0.7, Ability::sequencing},
    {"fab_conflicting", 3, 3, -0.6, Ability::sequencing},
    {"fab_go_no_go", 3, 2.8, -0.7, Ability::sequencing},
    {"fab_prehension", 3, 3, -0.4, Ability::perception},
    {"adlq_self_care", 100, 2, 8, Ability::memory},
    {"updrs_22", 4, 0.2, 0.8, Ability::movement},
    {"updrs_23", 4, 0.3, 0.9, Ability::movement},
    {"updrs_31", 4, 0.2, 0.9, Ability::movement},
});

double score_within(double value, double maximum) { return std::round(std::clamp(value, 0.0, maximum)); }

void write_sheet_row(const Person& person, CsvWriter& csv) {
  Random random = person.random.fork("scales");
  csv.text(person.id).text(person.impaired ? "Impaired" : "Control").number(person.age);
  csv.text(person.female ? "Female" : "Male").number(person.education_years).text(person.site);
  using enum Ability;
  const double overall = (person.deficit(memory) + person.deficit(language) + person.deficit(attention)) / 3;
  csv.number(score_within(random.normal(28.5 - 4 * overall, 1), 30));
  for (const ScaleItem& item : scale_items) {
    const double observed = random.normal(person.deficit(item.ability), 0.4);
    csv.number(score_within(item.healthy + item.change * observed, item.maximum));
  }
  csv.end_row();
}

}  // namespace

std::string sheet_csv(std::span<const Person> people) {
  CsvWriter csv;
  for (const char* name : {"id", "group", "age", "sex", "education", "site", "mmse_total"}) csv.text(name);
  for (const ScaleItem& item : scale_items) csv.text(item.name);
  csv.end_row();
  for (const Person& person : people) write_sheet_row(person, csv);
  return csv.str();
}

}  // namespace inkling::simulated
