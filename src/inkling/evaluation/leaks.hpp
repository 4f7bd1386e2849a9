#pragma once

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "inkling/dataset/dataset.hpp"

namespace inkling {

/// Columns that all but state the outcome, by their values or by where they are missing, beyond what chance would do
/// among this many columns.
Indices giveaway_columns(const Dataset& data);

/// Pairs of rows, of different people, that are copies: equal in every column and token, and with at least three values
/// so rare that no coincidence explains it. The earlier row comes first.
std::vector<std::pair<Index, Index>> copied_rows(const Predictors& predictors);

/// The people of `test` who have a copy of a row of `training`. Both have the same columns.
std::set<Participant> people_copied_from(const Predictors& training, const Predictors& test);

}  // namespace inkling
