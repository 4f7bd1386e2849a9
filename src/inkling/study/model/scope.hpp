#pragma once

#include <map>
#include <set>
#include <string>

#include "inkling/base/json.hpp"
#include "inkling/study/cohort/cohort.hpp"

namespace inkling {

/// The data that a model's evaluation speaks for.
struct Scope {
  /// The kinds that nine in ten of its rows had, so that little is known of how it does without one.
  std::set<std::string> needed_kinds;
  /// By kind, the `Modality::conditions` of its rows. Nothing is known of a kind that is not here.
  std::map<std::string, std::set<std::string>> conditions;

  /// Why the model does not hold for this row, or nothing. The table has its conditions.
  std::string other_conditions(const FeatureTable& table, Index row) const;
  std::string lacking_kind(const FeatureTable& table, Index row) const;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Scope, needed_kinds, conditions)

Scope scope_of(const FeatureTable& training);

}  // namespace inkling
