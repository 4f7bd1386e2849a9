#include "inkling/io/cbor.hpp"

#include <cstdint>

#include "inkling/base/error.hpp"
#include "inkling/io/limits.hpp"

namespace inkling {
namespace {

enum class CborType { bytes = 2, text = 3, array = 4, map = 5 };

std::string_view take_cbor_bytes(std::string_view& rest, std::uint64_t count) {
  if (count > rest.size()) throw DataError("it is cut short");
  const std::string_view taken = rest.substr(0, count);
  rest.remove_prefix(count);
  return taken;
}

/// Passes over one value (RFC 8949, section 3). The library's reader recurses without a limit.
void check_cbor_value(std::string_view& rest, std::size_t depth) {
  const unsigned head = static_cast<unsigned char>(take_cbor_bytes(rest, 1)[0]);
  const auto type = static_cast<CborType>(head >> 5U);
  std::uint64_t count = head & 31U;
  if (count > 27) throw DataError("it holds a value without a length");
  if (count >= 24) {
    const std::string_view digits = take_cbor_bytes(rest, std::uint64_t{1} << (count - 24));
    count = 0;
    for (const char digit : digits) count = count << 8U | static_cast<unsigned char>(digit);
  }
  if (type == CborType::bytes || type == CborType::text) take_cbor_bytes(rest, count);
  if (type != CborType::array && type != CborType::map) return;
  if (depth == max_nesting) throw DataError("it nests deeper than the limit of 200 levels");
  if (type == CborType::map && count > max_keys) throw DataError("it passes the limit of 10,000 keys in one table");
  for (count *= type == CborType::map ? 2 : 1; count > 0; --count) check_cbor_value(rest, depth + 1);
}

}  // namespace

Json parse_cbor(std::string_view bytes) {
  std::string_view rest = bytes;
  check_cbor_value(rest, 0);
  Json value = Json::from_cbor(bytes, true, false);
  if (value.is_discarded()) throw DataError("it is not valid CBOR");
  return value;
}

}  // namespace inkling
