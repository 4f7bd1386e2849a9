#include <algorithm>
#include <array>

#include "inkling/base/text.hpp"
#include "inkling/io/lines.hpp"
#include "inkling/io/log_text.hpp"
#include "inkling/io/number.hpp"
#include "inkling/typing/cleaning.hpp"
#include "inkling/typing/formats/formats.hpp"
#include "inkling/typing/session.hpp"

namespace inkling {
namespace {

/// 1402930351.011_001_014.csv holds the start, in seconds since 1970, and the id.
struct NeuroqwertyName {
  double start_ms = 0;
  std::string participant;
};

NeuroqwertyName neuroqwerty_name(const File& file) {
  const std::string stem = file.path().stem().string();
  const std::size_t id_end = stem.find_first_not_of("0123456789", 11);
  const auto seconds = parse_number(std::string_view(stem).substr(0, 10));
  if (!seconds || id_end == std::string::npos || id_end == 11 || stem[10] != '.' || stem[id_end] != '_') return {};
  // The ground truth has no leading zeros.
  const std::size_t id_start = std::min(stem.find_first_not_of('0', 11), id_end - 1);
  return {*seconds * 1000, stem.substr(id_start, id_end - id_start)};
}

std::string_view unquoted_cell(std::string_view cell) {
  return cell.size() > 1 && cell.front() == '"' && cell.back() == '"' ? cell.substr(1, cell.size() - 2) : cell;
}

/// `"key",hold,release,press`, in seconds. The hold is redundant, so it shows whether the line is whole.
std::optional<Press> neuroqwerty_press(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(" \t,;") + 1);
  const std::size_t mark = line.find_last_of("\t;");
  const char separator = mark == std::string_view::npos || mark < 3 ? ',' : line[mark];
  std::array<double, 3> press_release_hold{};
  for (double& seconds : press_release_hold) {
    const std::size_t before = line.rfind(separator);
    const auto number = parse_number(unquoted_cell(trim(line.substr(before + 1))));
    if (before == std::string_view::npos || !number) return std::nullopt;
    seconds = *number;
    line = line.substr(0, before);
  }
  const auto [press, release, hold] = press_release_hold;
  line = unquoted_cell(line);
  if (std::abs(release - press - hold) > 0.002 || (line.size() > 1 && line.find(separator) != std::string_view::npos)) {
    return std::nullopt;
  }
  return Press{press * 1000, release * 1000, key_named(line)};
}

std::string neuroqwerty_id(const File& file) { return neuroqwerty_name(file).participant; }

bool recognises_neuroqwerty(const File& file, std::string_view head, const Source& /*source*/) {
  // Under another name only the first line counts, or a table with a header could pass.
  const std::size_t lines = neuroqwerty_id(file).empty() ? 1 : 10;
  bool found = false;
  for_each_line(trim(head.substr(0, 1000)), [&](std::string_view line, std::size_t number) {
    found = found || (number <= lines && neuroqwerty_press(line));
  });
  return found;
}

std::vector<Recording> read_neuroqwerty(const File& file, const Source& source, Quality& quality) {
  const NeuroqwertyName name = neuroqwerty_name(file);
  LoggedSession session{
      .origin = {.participant = name.participant}, .keyboard = Keyboard::physical, .clock_zero_ms = name.start_ms};
  for_each_line(read_log_text(file, source.encoding), [&](std::string_view line, std::size_t) {
    if (line.find_first_not_of(" \t,;") == std::string_view::npos) return;
    const auto press = neuroqwerty_press(line);
    if (!press) {
      quality.drop(damaged_reason);
    } else if (std::min(press->press_ms, press->release_ms) < 0 || is_epoch_ms(press->release_ms)) {
      quality.drop("impossible time");
    } else {
      session.presses.push_back(*press);
    }
  });
  std::vector<Recording> recordings;
  add_session(std::move(session), SessionSettings(source), quality, recordings);
  return recordings;
}

}  // namespace

Format neuroqwerty_format() {
  return {"neuroqwerty", "neuroQWERTY logs: key, hold, release and press, in seconds", recognises_neuroqwerty,
          read_neuroqwerty, neuroqwerty_id};
}

}  // namespace inkling
