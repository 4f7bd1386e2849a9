#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "inkling/io/time.hpp"

namespace inkling {

/// "25 mar 2026" for "25 de marzo de 2026" or "25. März 2026", with any time after it. Empty unless the text starts
/// with a day and a word that names just one month in ICU's languages.
std::string with_english_month(std::string_view text);

/// A spreadsheet's count of days, such as 46106, from 1954 to 2064. Smaller numbers are seldom dates.
std::optional<Timestamp> timestamp_of_serial(double days);

}  // namespace inkling
