#pragma once

#include <string>
#include <string_view>

namespace inkling {

/// "age", "sex", "education" or "site" for a column so named, as in `Age (years)` or `Gender`; otherwise empty.
std::string usual_covariate(std::string_view name);

/// Whether the name is one for row numbers or ids, such as `No.`, `record_id` or the `Unnamed: 0` of pandas.
bool names_a_numbering(std::string_view name);

}  // namespace inkling
