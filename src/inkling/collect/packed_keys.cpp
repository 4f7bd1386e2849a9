#include <iterator>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/collect/upload.hpp"
#include "inkling/io/number.hpp"

namespace inkling::collect {

std::string pack_keys(const std::vector<UploadedKey>& keys) {
  const auto cell = [](double value) {
    return is_missing(value) ? "" : fmt::to_string(std::round(value * 1000) / 1000);
  };
  std::string packed;
  for (const UploadedKey& k : keys) {
    fmt::format_to(std::back_inserter(packed), "{},{},{},{},{},{},{}\n", name_of(k.key.category), name_of(k.key.hand),
                   name_of(k.key.zone), cell(k.press_ms), cell(k.release_ms - k.press_ms), cell(k.tap_distance),
                   k.after_gap ? "gap" : "");
  }
  return packed;
}

std::vector<UploadedKey> unpack_keys(std::string_view packed) {
  std::vector<UploadedKey> keys;
  for (const std::string_view line : split(packed, '\n')) {
    if (line.empty()) continue;
    const std::vector<std::string_view> cells = split(line, ',');
    const auto number = [&](std::size_t i) { return parse_number(cells.at(i)).value_or(missing); };
    keys.push_back({.key = key_of(cells.at(0), cells.at(1), cells.at(2)),
                    .press_ms = number(3),
                    .release_ms = number(3) + number(4),
                    .tap_distance = number(5),
                    .after_gap = !cells.at(6).empty()});
  }
  return keys;
}

}  // namespace inkling::collect
