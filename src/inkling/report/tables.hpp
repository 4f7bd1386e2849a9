#pragma once

#include <vector>

#include "inkling/base/json.hpp"
#include "inkling/io/output.hpp"

namespace inkling {

/// Every table of a run's results, as tables/NAME.csv. Each list of records is a table, named after where it stands,
/// and so is each section's own figures. A table inside another's rows repeats their names.
std::vector<OutputFile> table_files(const Json& results);

}  // namespace inkling
