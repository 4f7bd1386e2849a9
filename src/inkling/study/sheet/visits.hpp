#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "inkling/study/sheet/outcome_columns.hpp"

namespace inkling {

/// `visit` and `predictors_from` of `[outcome]`.
class VisitChoice {
 public:
  /// A visit that never occurs is a DataError.
  VisitChoice(const Sheet& sheet, const OutcomeSpec& spec, const OutcomeColumns& outcome);

  /// Whether the study names visits, rather than using them all.
  bool named() const { return !predictors_.empty() || follows_; }

  /// The person's visits that can give predictors; where there are none, `reason` says why. `outcome` is null where a
  /// visit has none, and `no_outcome` then gives the reason.
  std::vector<UsableVisit> choose(std::span<const SheetRow> visits, std::string& reason) const;
  std::string no_outcome() const;

 private:
  std::vector<UsableVisit> follow(std::span<const SheetRow> visits, std::string& reason) const;

  const OutcomeColumns& outcome_;
  /// An event is looked for after the first visit, by the dates or in a column of times.
  bool follows_ = false;
  bool timed_ = false;
  std::string predictors_;
  std::string target_;
};

/// The visit that a recording belongs to, or why there is none.
struct Pairing {
  const SheetRow* visit = nullptr;
  std::string reason;
  bool outside_window = false;
};

/// One person's visits, for finding the one that a recording belongs to.
class VisitIndex {
 public:
  explicit VisitIndex(std::span<const SheetRow> visits);

  /// By the visit's name where both sides have one, else the nearest by date; of two as near, the earlier.
  Pairing pair(const Origin& origin, std::optional<int> window) const;

 private:
  std::span<const SheetRow> visits_;
  /// By `visit_key`.
  std::map<std::string, const SheetRow*> named_;
};

}  // namespace inkling
