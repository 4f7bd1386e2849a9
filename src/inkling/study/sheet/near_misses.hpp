#pragma once

#include <set>
#include <string>
#include <vector>

namespace inkling {

/// A sentence for each pair of ids that look like one person's: P01 and p1, 007 and 7. Either they fail to join the
/// sheet to the data, or they would put one person on both sides of a split.
std::vector<std::string> near_misses(const std::set<std::string>& in_sheet, const std::set<std::string>& in_data);

}  // namespace inkling
