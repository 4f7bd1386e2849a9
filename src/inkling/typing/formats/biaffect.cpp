#include "inkling/io/json.hpp"
#include "inkling/typing/formats/formats.hpp"
#include "inkling/typing/session.hpp"

namespace inkling {
namespace {

double keylog_number(const Json& keylog, const char* key) {
  const auto found = keylog.find(key);
  return found != keylog.end() && found->is_number() ? found->get<double>() : missing;
}

bool recognises_biaffect(const File& /*file*/, std::string_view head, const Source& /*source*/) {
  const auto has = [&](std::string_view text) { return head.find(text) != std::string_view::npos; };
  return has("\"keylogs\"") && !has("json-schema.org");
}

std::vector<Recording> read_biaffect(const File& file, const Source& source, Quality& quality) {
  const Json document = read_json(file, source.encoding);
  const SessionSettings settings(source);
  std::vector<Recording> recordings;
  for (const Json& logged : document.is_array() ? document : Json::array({document})) {
    const auto keylogs = logged.find("keylogs");
    if (keylogs == logged.end() || !keylogs->is_array()) {
      throw DataError({file.name()},
                      "There is no list 'keylogs'. Give one BiAffect keyboard session, or a list of them.");
    }
    LoggedSession session{.keyboard = Keyboard::touch, .logs_assists = true};
    for (const Json& keylog : *keylogs) {
      const double press_ms = 1000 * keylog_number(keylog, "timestamp");
      const auto value = keylog.find("value");
      if (is_missing(press_ms) || value == keylog.end() || !value->is_string()) {
        quality.drop("damaged record");
        continue;
      }
      session.presses.push_back({press_ms, press_ms + 1000 * keylog_number(keylog, "duration"),
                                 key_named(value->get<std::string>()),
                                 static_cast<float>(keylog_number(keylog, "distanceFromCenter"))});
    }
    add_session(std::move(session), settings, quality, recordings);
  }
  return recordings;
}

}  // namespace

Format biaffect_format() {
  return {"biaffect", "BiAffect keyboard sessions (JSON)", recognises_biaffect, read_biaffect};
}

}  // namespace inkling
