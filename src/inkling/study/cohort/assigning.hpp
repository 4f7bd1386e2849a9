#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "inkling/study/cohort/reading.hpp"
#include "inkling/study/sheet/visits.hpp"

namespace inkling {

/// How one study's recordings become rows.
struct RowPlan {
  RowUnit unit = RowUnit::participant;

  /// Data without a visit have no outcome.
  bool needs_visits = false;
  std::optional<int> window_days;
};

struct DraftRow {
  RowKey key;
  UsableVisit at;
  /// False where `at` only stands in for the person.
  bool paired = false;
  RecordingsByKind recordings;
};

/// One person's rows, in time order. Recordings that fit no `usable` visit are counted in `read`, and the last reason
/// for that is left in `reason`.
std::vector<DraftRow> group_into_rows(RecordingsByKind recordings, std::span<const SheetRow> visits,
                                      const std::vector<UsableVisit>& usable, const RowPlan& plan, ReadTotals& read,
                                      std::string& reason);

}  // namespace inkling
