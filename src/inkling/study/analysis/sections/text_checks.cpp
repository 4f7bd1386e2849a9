#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "inkling/study/analysis/groups.hpp"
#include "inkling/study/analysis/sections.hpp"

namespace inkling {
namespace {

/// A measure that no model is given, but that moves those that are.
struct TextCheck {
  std::string_view set;
  std::string_view feature;
  const char* row;
  std::string_view subject;
  std::string_view consequence;
};

constexpr std::array text_checks{
    TextCheck{"lexical", "words", "words in a text", "The length of the texts",
              "So will every measure that depends on length; 'inkling list features' says which do."},
    TextCheck{"grammar", "unknown_word_rate", "share of unknown words", "The share of words unknown to the parser",
              "They may be rare words, or typos, which make a writer look richer in words. Check the spelling."},
};

}  // namespace

void add_text_checks(Json& results, const Trial& trial) {
  const Predictors& measures = trial.cohort.table.predictors;
  const People people = people_of(trial.data);
  Json& rows = results["cohort"]["variables"];
  for (const TextCheck& check : text_checks) {
    const auto column = std::ranges::find_if(
        measures.columns, [&](const Column& c) { return c.block == check.set && c.name == check.feature; });
    if (column == measures.columns.end()) continue;
    const Values values = view(measures.values, column - measures.columns.begin());
    if (!(standard_deviation(values) > 0)) continue;
    Json row{{"name", check.row}};
    row.update(describe_number(people, values));
    // With one text each, its length is in the table already, as the words recorded.
    if (std::ranges::any_of(rows, [&](const Json& other) { return other.value("groups", Json()) == row["groups"]; }))
      continue;
    if (const double p_value = number_in(row["p_value"]); p_value < 0.05) {
      add_warning(results, trial,
                  fmt::format("{} goes with the outcome (p = {:.2g}). {}", check.subject, p_value, check.consequence));
    }
    rows.push_back(std::move(row));
  }
  add_q_values(rows);
}

}  // namespace inkling
