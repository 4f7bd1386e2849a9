#pragma once

#include <string>

#include "inkling/base/json.hpp"
#include "inkling/dataset/dataset.hpp"
#include "inkling/stats/intervals.hpp"

namespace inkling {

enum class Verdict { no_skill, uncertain, skill };
NLOHMANN_JSON_SERIALIZE_ENUM(Verdict, {{Verdict::no_skill, "no_skill"},
                                       {Verdict::uncertain, "uncertain"},
                                       {Verdict::skill, "skill"}})

/// Skill needs the interval above chance and p ≤ 0.05. When just one of them says so, it is uncertain. Without a
/// p-value the interval decides.
Verdict verdict_of(const Estimate& estimate, double p_value, double chance);

/// The result in one plain sentence, which begins with `opening`: "In 85 people".
std::string result_sentence(const std::string& opening, const Outcome& outcome, const std::string& column,
                            const Estimate& estimate, double p_value);

/// With halves rounded up, as the report rounds them.
std::string two_decimals(double value);

/// "AUC 0.78, 95 % interval 0.62 to 0.88".
std::string figure_text(const Outcome& outcome, const Estimate& estimate);

}  // namespace inkling
