#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "inkling/study/cohort/assigning.hpp"

namespace inkling {

struct PreparedSet {
  std::string name;
  std::string kind;
  bool per_task = false;
  Measurer measurer;
  /// Those that are measured apart, as in `Selection`; none where all are pooled.
  std::vector<std::string> media;
};

/// A row after its recordings were let go.
struct MeasuredRow {
  RowKey key;
  UsableVisit at;
  bool paired = false;
  /// By kind.
  std::map<std::string, double> amounts;
  std::map<std::string, std::string> devices;
  std::map<std::string, std::set<std::string>> conditions;
  /// For each set, its values by their columns' prefix, which names a medium or task that is measured apart.
  std::vector<std::map<std::string, std::vector<double>>> values;
  std::shared_ptr<const TokenCounts> tokens;
  std::shared_ptr<const Sequences> sequences;
  /// By kind, why a set did not apply.
  std::multimap<std::string, std::string> refusals;
};

double total_amount(const std::vector<Recording>& recordings);

MeasuredRow measure_row(DraftRow row, const std::vector<PreparedSet>& sets);

/// `holdings` has one for each kind, without its rows' amounts and devices.
FeatureTable tabulate(const std::vector<MeasuredRow>& rows, const std::vector<PreparedSet>& sets, RowUnit unit,
                      std::vector<Holdings> holdings);

}  // namespace inkling
