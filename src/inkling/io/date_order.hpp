#pragma once

#include <string_view>

#include "inkling/io/time.hpp"

namespace inkling {

/// What the dates of one column or folder show of their order.
class DateOrderEvidence {
 public:
  void add(std::string_view text);
  /// Unknown when none shows it, or when they disagree.
  DateOrder order() const;

 private:
  bool day_first_ = false;
  bool month_first_ = false;
};

}  // namespace inkling
