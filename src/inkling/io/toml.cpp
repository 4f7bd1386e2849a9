#include "inkling/io/toml.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "inkling/io/limits.hpp"

namespace inkling {
namespace {

constexpr std::size_t max_toml_bytes = 1'000'000;
constexpr std::size_t max_key_parts = 20;
/// Each value's line is kept under its full name, such as /data/0/kind.
constexpr std::size_t max_full_name_bytes = 400;

/// The offset of the last character of the string or comment that starts at `start`.
std::size_t end_of_toml_text(std::string_view text, std::size_t start) {
  const char mark = text[start];
  if (mark == '#') return std::min(text.find('\n', start), text.size()) - 1;
  const std::string triple(3, mark);
  const std::string_view quotes = text.substr(start, text.substr(start).starts_with(triple) ? 3 : 1);
  std::size_t at = start + quotes.size();
  while (at < text.size() && !text.substr(at).starts_with(quotes)) at += mark == '"' && text[at] == '\\' ? 2 : 1;
  return quotes.size() == 1 ? at : std::min(text.find_first_not_of(mark, at), text.size()) - 1;
}

/// toml++ limits the nesting of values, but overflows the stack on a key such as a.a.a.a that goes on long enough.
void check_dotted_keys(std::string_view text, const std::string& file) {
  std::size_t parts = 1;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '#' || c == '"' || c == '\'') i = end_of_toml_text(text, i);
    if (c == '=' || c == ',' || c == '\n') parts = 1;
    if (c == '.' && ++parts > max_key_parts) {
      throw DataError({file, 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, i), '\n'))},
                      "this key passes the limit of 20 dotted parts. Text needs straight quotes around it.");
    }
  }
}

Json convert(const toml::node& node, const std::string& pointer, const std::string& file, Settings::Lines& lines) {
  const auto refuse = [&](std::string_view what) {
    throw DataError({file, node.source().begin.line}, fmt::format("{}. Check that this is the right file.", what));
  };
  if (pointer.size() > max_full_name_bytes || std::ranges::count(pointer, '/') > max_nesting)
    refuse("this setting passes the limit of 200 levels, or of 400 bytes for its full name");
  lines[pointer] = node.source().begin.line;
  if (const auto* table = node.as_table()) {
    if (table->size() > max_keys) refuse("this table passes the limit of 10,000 keys");
    std::vector<const toml::key*> keys;
    for (const auto& [key, value] : *table) keys.push_back(&key);
    std::ranges::sort(keys, [](auto* a, auto* b) { return a->source().begin < b->source().begin; });
    Json object = Json::object();
    for (const auto* key : keys) {
      object[key->str()] = convert(table->at(*key), fmt::format("{}/{}", pointer, key->str()), file, lines);
    }
    return object;
  }
  if (const auto* array = node.as_array()) {
    Json list = Json::array();
    for (const auto& item : *array)
      list.push_back(convert(item, fmt::format("{}/{}", pointer, list.size()), file, lines));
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
  if (text.size() > max_toml_bytes)
    throw DataError({file}, "this passes the limit of 1 MB for a TOML file. Check that it is the right file.");
  check_dotted_keys(text, file);
  try {
    Settings::Lines lines;
    Json value = convert(toml::parse(text), "", file, lines);
    return Settings(std::move(value), file, std::move(lines));
  } catch (const toml::parse_error& error) {
    throw DataError({file, error.source().begin.line},
                    fmt::format("this is not valid TOML ({}). Text needs straight quotes, and paths need / rather "
                                "than \\.",
                                error.description()));
  }
}

}  // namespace inkling
