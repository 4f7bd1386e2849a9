#include "inkling/text/readers/clock.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/io/number.hpp"

namespace inkling::text {
namespace {

constexpr std::string_view clock_characters = "0123456789:.,";

std::optional<double> parse_cue_clock(std::string_view text, bool unpadded) {
  const std::size_t point = text.find('.');
  if (!unpadded || point == std::string_view::npos) return parse_clock(text);
  return parse_clock(fmt::format("{}.{:0>3}", text.substr(0, point), text.substr(point + 1)));
}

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

std::optional<TimeSpan> parse_timing(std::string_view line, bool unpadded) {
  const std::size_t arrow = line.find("-->");
  if (arrow == std::string_view::npos) return std::nullopt;
  const std::string_view after = trim(line.substr(arrow + 3));
  const std::string_view rest = after.substr(std::min(after.find_first_not_of(clock_characters), after.size()));
  const auto start = parse_cue_clock(trim(line.substr(0, arrow)), unpadded);
  const auto end = parse_cue_clock(after.substr(0, after.size() - rest.size()), unpadded);
  if (!start || !end || (!rest.empty() && static_cast<unsigned char>(rest.front()) > ' ')) return std::nullopt;
  return TimeSpan{*start, *end};
}

bool has_unpadded_times(std::string_view text) {
  return std::ranges::any_of(split(text, '\n'), [](std::string_view line) {
    const std::vector<std::string_view> fields = split(line.substr(0, line.find('.')), ':');
    return fields.size() == 3 && (fields[1].size() == 1 || fields[2].size() == 1) && parse_timing(line);
  });
}

void set_word_times(Turn& turn, std::span<const std::optional<TimeSpan>> words, std::optional<TimeSpan> whole) {
  turn.times.clear();
  bool untimed = false;
  for (const std::optional<TimeSpan>& word : words) {
    if (word && untimed && turn.times.empty() && whole && whole->start_s < word->start_s)
      turn.times.push_back({whole->start_s, whole->start_s});
    if (word) turn.times.push_back({word->start_s, word->end_s, untimed});
    untimed = !word;
  }
  if (whole && turn.times.empty()) {
    turn.times = {*whole};
  } else if (whole && untimed && whole->end_s > turn.times.back().end_s) {
    turn.times.push_back({whole->end_s, whole->end_s, true});
  } else {
    turn.ends_untimed = untimed;
  }
}

}  // namespace inkling::text
