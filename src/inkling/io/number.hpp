#pragma once

#include <optional>
#include <string_view>

namespace inkling {

/// A finite number in a fixed format, whose one point or comma is its decimal mark. Empty for any other text.
std::optional<double> parse_number(std::string_view text);

/// What a number as people write it means under each decimal mark. "1,5" has one reading, "1,234" two that differ,
/// and "12" two that agree.
struct NumberReadings {
  std::optional<double> with_decimal_point;
  std::optional<double> with_decimal_comma;
};

/// Allows thousands separators and the Unicode minus.
NumberReadings read_number(std::string_view text);

}  // namespace inkling
