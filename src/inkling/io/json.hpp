#pragma once

#include <string_view>

#include "inkling/base/error.hpp"
#include "inkling/base/json.hpp"
#include "inkling/io/file.hpp"

namespace inkling {

/// A syntax error, or nesting deeper than 200 levels, is a DataError with the file and line.
Json read_json(const File& file, std::string_view encoding = {});

/// As `read_json`, for text that starts at `start`.
Json parse_json(std::string_view text, const Place& start);

}  // namespace inkling
