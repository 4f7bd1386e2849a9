#pragma once

#include <bit>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

namespace inkling {

/// The little-endian value at `at`. Throws std::out_of_range past the end, as all reading of these files does.
template <class Value>
Value value_at(std::string_view bytes, std::size_t at) {
  static_assert(std::endian::native == std::endian::little);
  if (bytes.substr(at).size() < sizeof(Value)) throw std::out_of_range("The data are cut short.");
  Value value;
  std::memcpy(&value, &bytes[at], sizeof value);
  return value;
}

/// A stream of an old Office file ([MS-CFB]), by its name in lower case. Empty if there is none.
std::string compound_stream(std::string_view file, std::string_view name);

}  // namespace inkling
