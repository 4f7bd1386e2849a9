#include "inkling/io/number.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include <fast_float/fast_float.h>

#include "inkling/base/text.hpp"

namespace inkling {
namespace {

std::optional<double> plain_number(std::string_view text, char mark) {
  const fast_float::parse_options options(
      fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus, mark);
  double value = 0;
  const char* end = text.data() + text.size();
  const auto result = fast_float::from_chars_advanced(std::to_address(text.begin()), end, value, options);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

bool take_minus(std::string_view& text) {
  for (const std::string_view minus : {"-", "\u2212", "\u2013"}) {
    if (!text.starts_with(minus)) continue;
    text.remove_prefix(minus.size());
    return true;
  }
  return false;
}

std::size_t leading_digits(std::string_view text) {
  return std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; }) - text.begin();
}

/// 1,234,567.8 and the like, without a sign.
std::optional<double> grouped_number(std::string_view text, char mark) {
  const std::size_t lead = leading_digits(text);
  if (lead == 0 || lead > 3 || text.front() == '0') return std::nullopt;
  std::string digits(text.substr(0, lead));
  text.remove_prefix(lead);
  const std::array<std::string_view, 7> separators{
      mark == '.' ? "," : ".", " ", "'", "\u00A0", "\u202F", "\u2009", "\u2019"};
  const auto* const separator = std::ranges::find_if(separators, [&](auto s) { return text.starts_with(s); });
  if (separator == separators.end()) return std::nullopt;
  while (text.starts_with(*separator)) {
    text.remove_prefix(separator->size());
    if (leading_digits(text) != 3) return std::nullopt;
    digits += text.substr(0, 3);
    text.remove_prefix(3);
  }
  if (!text.empty() && text.front() != mark) return std::nullopt;
  return plain_number(digits.append(text), mark);
}

std::optional<double> written_number(std::string_view text, char mark) {
  if (const auto value = plain_number(text, mark)) return value;
  const bool negative = take_minus(text);
  if (!negative && text.starts_with('+')) text.remove_prefix(1);
  if (text.starts_with('-') || text.starts_with('+')) return std::nullopt;
  auto value = grouped_number(text, mark);
  if (!value && negative) value = plain_number(text, mark);
  return value && negative ? -*value : value;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  if (const auto value = plain_number(text, '.')) return value;
  text = trim(text);
  return plain_number(text, text.find(',') == std::string_view::npos ? '.' : ',');
}

NumberReadings read_number(std::string_view text) {
  // Full-width digits, as East Asian keyboards type them.
  const std::string narrowed = text.starts_with("\xEF\xBC") ? fold(text) : "";
  if (!narrowed.empty()) text = narrowed;
  const auto with_point = written_number(text, '.');
  if (with_point && text.find('.') == std::string_view::npos && text.find(',') == std::string_view::npos)
    return {with_point, with_point};
  return {with_point, written_number(text, ',')};
}

}  // namespace inkling
