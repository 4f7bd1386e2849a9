#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "inkling/study/cohort.hpp"
#include "inkling/study/outcome.hpp"

namespace inkling {

/// How far from a visit's date its data may be.
int window_days(const Study& study);

/// A visit whose data may be used, and the visit that gives their outcome.
struct UsableVisit {
  const SheetRow* visit = nullptr;
  const SheetRow* outcome = nullptr;
};

/// `visit` and `predictors_from` of `[outcome]`.
class VisitChoice {
 public:
  /// A visit that never occurs is a DataError.
  VisitChoice(const Study& study, const OutcomeColumns& outcome);

  /// Whether the study names visits, rather than using them all.
  bool named() const { return !predictors_.empty(); }
  /// The person's visits that can give predictors; where there are none, `reason` says why. `outcome` is null where a
  /// visit has none, and `no_outcome` then gives the reason.
  std::vector<UsableVisit> choose(std::span<const SheetRow> visits, std::string& reason) const;
  std::string no_outcome() const;

 private:
  const OutcomeColumns& outcome_;
  std::string predictors_;
  std::string target_;
};

/// The visit that a recording belongs to, or why there is none.
struct Pairing {
  const SheetRow* visit = nullptr;
  std::string reason;
  bool outside_window = false;
};

/// By the visit's name where both sides have one, else the nearest by date; of two as near, the earlier.
Pairing pair_with_visit(const Origin& origin, std::span<const SheetRow> visits, std::optional<int> window);

}  // namespace inkling
