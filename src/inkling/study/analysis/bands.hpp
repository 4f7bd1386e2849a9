#pragma once

#include <string_view>

#include "inkling/evaluation/protocol.hpp"
#include "inkling/study/cohort.hpp"

namespace inkling {

/// While a band has too few people for the folds and there are more than two, joins it with its smaller neighbour, and
/// says so in the cohort's warnings. Of two that remain, the smaller is the positive class.
void merge_small_bands(Cohort& cohort, const Protocol& protocol);

/// Whether `merged` is this band, or was made of it and others.
bool holds_band(std::string_view merged, std::string_view band);

}  // namespace inkling
