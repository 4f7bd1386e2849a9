#pragma once

#include <string>
#include <string_view>

namespace inkling {

enum class BadBytes { refuse, replace };

/// Bytes as UTF-8 without a mark: by their byte-order mark, or else by `encoding` (an ICU name), or else as UTF-8.
std::string decode(std::string bytes, std::string_view encoding, BadBytes bad_bytes, const std::string& file);

bool is_utf8(std::string_view bytes);

}  // namespace inkling
