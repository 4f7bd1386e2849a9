#pragma once

#include <cstdint>
#include <string_view>

#include "inkling/typing/keystroke.hpp"

namespace inkling {

/// A key while its log is being read.
struct NamedKey {
  Key key;
  /// The same for one key with and without Shift. It is 0 where the name could be any of several keys.
  std::uint32_t identity = 0;
};

/// A character, an X11 name, a browser's `code` or `key`, a Windows virtual key or a bare category.
NamedKey key_named(std::string_view name);

/// A JavaScript `keyCode`.
NamedKey key_coded(int code);

/// For logs that give both what a key wrote and where it lies.
NamedKey key_at(const NamedKey& written, const NamedKey& position);

}  // namespace inkling
