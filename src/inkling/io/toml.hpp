#pragma once

#include <string>
#include <string_view>

#include "inkling/base/settings.hpp"

namespace inkling {

/// Keys keep the order of the file. A syntax error is a DataError with the file and line.
Settings parse_toml(std::string_view text, const std::string& file);

}  // namespace inkling
