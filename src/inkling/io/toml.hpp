#pragma once

#include <string>
#include <string_view>

#include "inkling/base/settings.hpp"

namespace inkling {

/// Keys keep the order of the file. A syntax error is a DataError with the file and line.
Settings parse_toml(std::string_view text, const std::string& file);

/// Text, a number, a flag or a list of those, as TOML writes it.
std::string toml_value(const Json& value);

/// `key = value`, and a line end.
std::string toml_line(std::string_view key, const Json& value);

}  // namespace inkling
