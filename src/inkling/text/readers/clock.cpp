#include "inkling/text/readers/clock.hpp"

#include <algorithm>

#include "inkling/base/text.hpp"
#include "inkling/io/number.hpp"

namespace inkling::text {
namespace {

constexpr std::string_view clock_characters = "0123456789:.,";

}  // namespace

std::optional<double> parse_clock(std::string_view text) {
  if (text.find_first_not_of(clock_characters) != std::string_view::npos) return std::nullopt;
  const std::vector<std::string_view> fields = split(text, ':');
  if (fields.size() < 2 || fields.size() > 3 || text.find_first_of(".,") < text.rfind(':')) return std::nullopt;
  double seconds = 0;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::optional<double> value = parse_number(fields[i]);
    if (!value || (i > 0 && *value >= 60)) return std::nullopt;
    seconds = seconds * 60 + *value;
  }
  return seconds;
}

std::optional<TimeSpan> parse_timing(std::string_view line) {
  const std::size_t arrow = line.find("-->");
  if (arrow == std::string_view::npos) return std::nullopt;
  const std::string_view after = trim(line.substr(arrow + 3));
  const std::string_view rest = after.substr(std::min(after.find_first_not_of(clock_characters), after.size()));
  const auto start = parse_clock(trim(line.substr(0, arrow)));
  const auto end = parse_clock(after.substr(0, after.size() - rest.size()));
  if (!start || !end || (!rest.empty() && static_cast<unsigned char>(rest.front()) > ' ')) return std::nullopt;
  return TimeSpan{*start, *end};
}

}  // namespace inkling::text
