#pragma once

#include <array>
#include <bitset>
#include <span>

#include "inkling/dataset/modality.hpp"

namespace inkling {

struct DayValue {
  Day day;
  double value;
};

/// The days that a study counts as its weekend.
class Weekend {
 public:
  /// From `weekend = ["Friday", "Saturday"]`; by default, Saturday and Sunday.
  explicit Weekend(const Settings& given);
  explicit Weekend(const Source& source) : Weekend(source.options["weekend"]) {}

  bool operator==(const Weekend&) const = default;

  bool includes(Day day) const;
  /// The means over all days, weekdays and weekend days. Missing values are skipped. A day with several values counts
  /// once, by their mean.
  std::array<double, 3> means(std::span<const DayValue> values) const;

 private:
  std::bitset<7> days_;
};

/// For `Modality::options`.
Option weekend_option();

/// A daily measure, described as its mean over `days`.
Feature averaged_over(Feature daily, std::string_view days = "days");

/// What `Weekend::means` gives for a daily measure: `steps`, `steps_weekday` and `steps_weekend`.
std::array<Feature, 3> by_part_of_week(const Feature& daily);

}  // namespace inkling
