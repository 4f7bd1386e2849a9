#pragma once

#include <string>

#include "inkling/study/cohort/assigning.hpp"

namespace inkling {

/// What a kind of data is counted in, in the singular.
std::string unit_of(const std::string& kind);

/// Holds one person's rows to the least and the most data that a request allows.
class AmountLimits {
 public:
  AmountLimits(const Request& request, RowUnit unit) : request_(request), unit_(unit) {}

  /// May leave the row empty. `shortfall` comes to describe the person's largest amount that fell short.
  void apply(DraftRow& row, Exclusion& shortfall, ReadTotals& read);

 private:
  double least(const std::string& kind) const;
  void drop_scant_media(DraftRow& row) const;

  const Request& request_;
  RowUnit unit_;
  double largest_short_ = 0;
};

}  // namespace inkling
