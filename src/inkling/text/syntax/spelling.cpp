#include "inkling/text/syntax/spelling.hpp"

#include <algorithm>

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include "inkling/base/text.hpp"

namespace inkling::text {
namespace {

bool is_ascii_text(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

CharacterKind kind_of_character(UChar32 code) {
  using enum CharacterKind;
  if (code >= 'a' && code <= 'z') return lower;
  if (code < 0) return symbol;
  const std::uint32_t category = U_GET_GC_MASK(code);
  if (category & (U_GC_Z_MASK | U_GC_CC_MASK) || code == u'\u200B' || code == u'\uFEFF') return space;
  if (category & (U_GC_LU_MASK | U_GC_LT_MASK)) return upper;
  if (category & U_GC_LO_MASK) {
    const int breaking = u_getIntPropertyValue(code, UCHAR_LINE_BREAK);
    if (breaking == U_LB_IDEOGRAPHIC || breaking == U_LB_COMPLEX_CONTEXT ||
        breaking == U_LB_CONDITIONAL_JAPANESE_STARTER)
      return unspaced;
  }
  if (category & U_GC_L_MASK) return code == u'ʼ' ? punctuation : lower;
  if (category & U_GC_N_MASK) return digit;
  if (category & (U_GC_PS_MASK | U_GC_PI_MASK)) return opening;
  if (category & (U_GC_PE_MASK | U_GC_PF_MASK)) return code == u'’' ? punctuation : closing;
  if (category & U_GC_P_MASK) return punctuation;
  return category & (U_GC_M_MASK | U_GC_CF_MASK) || u_hasBinaryProperty(code, UCHAR_EMOJI_MODIFIER) ? mark : symbol;
}

std::string with_plain_quotes(std::string text) {
  for (const std::string_view quote : {"“", "”", "„", "«", "»"})
    for (std::size_t at = text.find(quote); at != std::string::npos; at = text.find(quote, at))
      text.replace(at, quote.size(), "\"");
  return text;
}

}  // namespace

CharacterKind take_character(std::string_view& text) {
  const int available = static_cast<int>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  int size = 0;
  UChar32 code = 0;
  U8_NEXT(text, size, available, code);  // NOLINT(bugprone-inc-dec-in-conditions)
  text.remove_prefix(size);
  return kind_of_character(code);
}

std::size_t count_characters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, continues_character);
}

std::string_view first_characters(std::string_view text, std::size_t count) {
  std::size_t end = 0;
  while (end < text.size() && (continues_character(text[end]) || count-- > 0)) ++end;
  return text.substr(0, end);
}

std::string_view last_characters(std::string_view text, std::size_t count) {
  std::size_t start = text.size();
  while (start > 0 && count > 0)
    if (!continues_character(text[--start])) --count;
  return text.substr(start);
}

bool is_alphabetic(std::string_view text) {
  using enum CharacterKind;
  while (!text.empty())
    if (const CharacterKind kind = take_character(text); kind != lower && kind != upper && kind != mark) return false;
  return true;
}

std::string lower_case(std::string_view text) {
  std::string lower;
  if (is_ascii_text(text)) {
    lower = text;
    for (char& letter : lower)
      if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    return lower;
  }
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* composer = icu::Normalizer2::getNFCInstance(status);
  composer->normalize(icu::UnicodeString::fromUTF8(text).toLower(icu::Locale::getRoot()), status).toUTF8String(lower);
  return lower;
}

std::string capitalised(std::string_view text) {
  const std::string_view first = first_characters(text, 1);
  std::string result;
  icu::UnicodeString::fromUTF8(first).toUpper(icu::Locale::getRoot()).toUTF8String(result);
  return result.append(text.substr(first.size()));
}

std::string plain_spelling(std::string_view text) {
  std::string plain = is_ascii_text(text) ? lower_case(text) : fold(with_plain_quotes(with_plain_apostrophes(text)));
  for (char& character : plain) {
    if (character >= '1' && character <= '9') character = '0';
    if (character == '`') character = '\'';
  }
  return plain;
}

}  // namespace inkling::text
