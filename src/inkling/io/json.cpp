#include "inkling/io/json.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace inkling {
namespace {

constexpr int max_json_depth = 200;

/// Where the nesting passes the limit. Copying or printing a deeper value would overflow the stack.
std::size_t find_deep_nesting(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') in_string = !in_string;
    if (in_string) {
      if (c == '\\') ++i;
      continue;
    }
    if (c == '[' || c == '{') ++depth;
    if (c == ']' || c == '}') --depth;
    if (depth > max_json_depth) return i;
    if (depth < 0) break;
  }
  return std::string_view::npos;
}

}  // namespace

Json parse_json(std::string_view text, const Place& start) {
  const auto place_at = [&](std::size_t offset) {
    return Place{start.file, std::max<std::size_t>(start.line, 1) + std::ranges::count(text.substr(0, offset), '\n')};
  };
  if (const std::size_t deep = find_deep_nesting(text); deep != std::string_view::npos)
    throw DataError(place_at(deep), fmt::format("The JSON nests deeper than the limit of {} levels. Check that this is "
                                                "the right file.",
                                                max_json_depth));
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size())
      throw DataError(place_at(text.size()), "The JSON stops before its end. Export or copy the file again.");
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(": ") + 2);
    throw DataError(place_at(error.byte - 1),
                    fmt::format("This is not valid JSON ({}). Correct it, or export the file again.",
                                cause.substr(0, cause.find("; last read"))));
  } catch (const Json::out_of_range&) {
    throw DataError(start, "A number in the JSON is too large to read. Correct it, or export the file again.");
  }
}

Json read_json(const File& file, std::string_view encoding) { return parse_json(file.text(encoding), {file.name()}); }

}  // namespace inkling
