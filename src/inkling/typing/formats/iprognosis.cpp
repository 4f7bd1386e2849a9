#include "inkling/base/text.hpp"
#include "inkling/io/lines.hpp"
#include "inkling/io/log_text.hpp"
#include "inkling/io/number.hpp"
#include "inkling/typing/cleaning.hpp"
#include "inkling/typing/formats/formats.hpp"
#include "inkling/typing/session.hpp"

namespace inkling {
namespace {

/// `Press,16144290,Release 16144380,0.575`: times in ms, then the pressure.
std::optional<Press> iprognosis_press(std::string_view line) {
  const auto time_after = [&](std::string_view label) -> std::optional<double> {
    if (!line.starts_with(label)) return std::nullopt;
    const auto skip_separators = [&] { line.remove_prefix(std::min(line.find_first_not_of(" \t,;"), line.size())); };
    line.remove_prefix(label.size());
    skip_separators();
    const std::string_view digits = line.substr(0, line.find_first_of(" \t,;"));
    line.remove_prefix(digits.size());
    skip_separators();
    return parse_number(digits);
  };
  line = trim(line);
  const auto press = time_after("Press");
  const auto release = time_after("Release");
  if (!press || !release || line.find("Press") != std::string_view::npos) return std::nullopt;
  return Press{*press, *release};
}

bool recognises_iprognosis(const File& /*file*/, std::string_view head, const Source& /*source*/) {
  bool found = false;
  for_each_line(head.substr(0, 1000),
                [&](std::string_view line, std::size_t) { found = found || iprognosis_press(line); });
  return found;
}

std::vector<Recording> read_iprognosis(const File& file, const Source& source, Quality& quality) {
  LoggedSession session{.keyboard = Keyboard::touch};
  const std::string stem = file.path().stem().string();
  if (const std::size_t text = stem.find("_TEX"); text != std::string::npos) {
    session.origin = {.participant = stem.substr(0, text), .session = stem.substr(text + 1)};
  }
  for_each_line(read_log_text(file, source.encoding), [&](std::string_view line, std::size_t) {
    if (const auto press = iprognosis_press(line)) {
      session.presses.push_back(*press);
    } else if (line.find_first_not_of(" \t,;") != std::string_view::npos) {
      quality.drop(damaged_reason);
    }
  });
  std::vector<Recording> recordings;
  add_session(std::move(session), SessionSettings(source), quality, recordings);
  return recordings;
}

}  // namespace

Format iprognosis_format() {
  return {"iprognosis", "i-PROGNOSIS touchscreen logs: Press, time, Release, time, pressure", recognises_iprognosis,
          read_iprognosis};
}

}  // namespace inkling
