#pragma once

#include <map>
#include <string>
#include <string_view>

#include "inkling/base/error.hpp"
#include "inkling/scales/scales.hpp"

namespace inkling {

/// One person's items and totals at one visit, by `ScaleItem::name`. Those that are missing are not in it.
using Scores = std::map<std::string, double, std::less<>>;

/// Missing where there is none.
double score_of(const Scores& scores, std::string_view name);

/// A cell that is not blank, as it was written.
struct ScoreCell {
  std::string_view column;
  std::string_view text;
  /// Missing where the text is no number.
  double number;
  Place place;
};

/// Anything but a number in the item's range is a DataError, as is a second, different score for the item.
void add_score(Scores& scores, const ScaleItem& item, const ScoreCell& cell);

/// Sums the totals that are not stated, where all items are there. A stated total that the items cannot add up to is a
/// DataError at `place`.
Scores with_totals(const ScaleBook& book, Scores scores, const Place& place);

}  // namespace inkling
