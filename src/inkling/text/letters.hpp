#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace inkling::text {

/// Bad bytes become U+FFFD.
std::u32string to_letters(std::string_view text);
std::string from_letters(std::u32string_view letters);

bool has_letter_or_digit(std::string_view text);
bool has_digits_only(std::string_view text);
bool starts_with_capital(std::string_view text);
bool starts_with_small_letter(std::string_view text);
bool has_small_letter(std::string_view text);

/// With ' for each mark that people and their word processors type for it.
std::string with_plain_apostrophes(std::string_view text);

/// The runs of characters between ASCII white space.
std::vector<std::string_view> split_at_blanks(std::string_view text);

}  // namespace inkling::text
