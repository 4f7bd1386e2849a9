#pragma once

#include <span>
#include <vector>

#include "inkling/io/time.hpp"

namespace inkling::tracking {

/// One measure of one person on one day.
struct Observation {
  Day day;
  double value;
  /// The keystrokes or words behind it.
  double amount = 1;
  bool weekend = false;
};

/// In time order, without missing values: a day with no data is not in it.
using Series = std::vector<Observation>;
using Stretch = std::span<const Observation>;

inline std::vector<double> values_of(Stretch days) {
  std::vector<double> values;
  values.reserve(days.size());
  for (const Observation& day : days) values.push_back(day.value);
  return values;
}

}  // namespace inkling::tracking
