#include "inkling/io/toml.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <toml++/toml.h>

namespace inkling {
namespace {

Json convert(const toml::node& node, const std::string& pointer, Settings::Lines& lines) {
  lines[pointer] = node.source().begin.line;
  if (const auto* table = node.as_table()) {
    std::vector<const toml::key*> keys;
    for (const auto& [key, value] : *table) keys.push_back(&key);
    std::ranges::sort(keys, [](auto* a, auto* b) { return a->source().begin < b->source().begin; });
    Json object = Json::object();
    for (const auto* key : keys) {
      object[key->str()] = convert(table->at(*key), fmt::format("{}/{}", pointer, key->str()), lines);
    }
    return object;
  }
  if (const auto* array = node.as_array()) {
    Json list = Json::array();
    for (const auto& item : *array) list.push_back(convert(item, fmt::format("{}/{}", pointer, list.size()), lines));
    return list;
  }
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return integer->get();
  if (const auto* number = node.as_floating_point()) return number->get();
  if (const auto* flag = node.as_boolean()) return flag->get();
  std::ostringstream date;
  node.visit([&](const auto& value) { date << value; });
  return date.str();
}

}  // namespace

Settings parse_toml(std::string_view text, const std::string& file) {
  try {
    Settings::Lines lines;
    Json value = convert(toml::parse(text), "", lines);
    return Settings(std::move(value), file, std::move(lines));
  } catch (const toml::parse_error& error) {
    throw DataError({file, error.source().begin.line},
                    fmt::format("this is not valid TOML ({}). Text needs straight quotes, and paths need / rather "
                                "than \\.",
                                error.description()));
  }
}

}  // namespace inkling
