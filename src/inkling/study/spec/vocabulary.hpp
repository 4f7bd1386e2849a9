#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inkling {

/// The lists of resources/columns.toml.
enum class Usual { id, numbering, event, visit, time, outcome, design, age, sex, education, site, arm };

inline constexpr std::array usual_covariates{Usual::age, Usual::sex, Usual::education, Usual::site};

/// The likeliest first.
const std::vector<std::string>& usual_names(Usual list);

/// What a column so named usually holds: `Age (years)` an age, and `Unnamed: 0` a numbering.
std::optional<Usual> usual_meaning(std::string_view name);

/// The likeliest of these names; empty if the list has none of them.
std::string usual_column(const std::vector<std::string>& names, Usual list);

/// A label's list in resources/diagnoses.toml, as "parkinsons" for `PD`; or else the label, without case or
/// punctuation.
std::string meaning_of(std::string_view label);

}  // namespace inkling
