#include "inkling/io/encoding.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include "inkling/base/error.hpp"

namespace inkling {
namespace {

icu::LocalUConverterPointer open_converter(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
  if (U_FAILURE(status))
    throw UsageError(
        fmt::format("Unknown encoding '{}'. Give --encoding a name such as windows-1252 (Western), "
                    "windows-1253 (Greek) or macintosh.",
                    name));
  return converter;
}

/// Appends to `text` as far as the bytes can be converted, and says whether that was all.
bool convert_to_utf8(std::string_view bytes, UConverter* from, std::string& text) {
  const auto to = open_converter("UTF-8");
  std::array<UChar, 1024> pivot{};
  UChar* pivot_source = pivot.data();
  UChar* pivot_target = pivot.data();
  std::array<char, 16384> chunk{};
  const char* source = bytes.data();
  UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
  while (status == U_BUFFER_OVERFLOW_ERROR) {
    status = U_ZERO_ERROR;
    char* target = chunk.data();
    ucnv_convertEx(to.getAlias(), from, &target, chunk.data() + chunk.size(), &source, bytes.data() + bytes.size(),
                   pivot.data(), &pivot_source, &pivot_target, pivot.data() + pivot.size(), false, true, &status);
    text.append(chunk.data(), target);
  }
  return U_SUCCESS(status);
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  for (std::size_t i = 0; i < bytes.size();) {
    std::uint64_t eight = 0x80;
    if (i + sizeof eight <= bytes.size()) std::memcpy(&eight, &bytes[i], sizeof eight);
    if ((eight & 0x8080808080808080) == 0) {
      i += sizeof eight;
      continue;
    }
    UChar32 character = 0;
    U8_NEXT(bytes, i, bytes.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions): inside ICU's macro
    if (character < 0) return false;
  }
  return true;
}

std::string decode(std::string bytes, std::string_view encoding, BadBytes bad_bytes, const std::string& file) {
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark_length = 0;
  const char* marked =
      ucnv_detectUnicodeSignature(bytes.data(), std::min<std::size_t>(bytes.size(), 4), &mark_length, &status);
  std::string name(encoding.empty() ? "UTF-8" : encoding);
  // The marks of rarer encodings, such as UTF-7's "+/v8", are also ordinary text.
  if (marked && std::string_view(marked).starts_with("UTF-") && std::string_view(marked) != "UTF-7") {
    name = marked;
    bytes.erase(0, mark_length);
  }
  if (ucnv_compareNames(name.c_str(), "UTF-8") == 0 && is_utf8(bytes)) return bytes;

  const auto converter = open_converter(name);
  if (bad_bytes == BadBytes::refuse)
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  std::string text;
  if (convert_to_utf8(bytes, converter.getAlias(), text)) return text;
  const std::size_t line = 1 + std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
  throw DataError({file, line}, fmt::format("This line is not {} text. Save the file as UTF-8, or name its encoding "
                                            "with --encoding, such as windows-1252 (Western) or windows-1253 (Greek).",
                                            name));
}

}  // namespace inkling
