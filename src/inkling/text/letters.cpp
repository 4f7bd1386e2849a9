#include "inkling/text/letters.hpp"

#include <algorithm>

#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

namespace inkling::text {
namespace {

char32_t take_letter(std::string_view& text) {
  if (text.empty()) return 0;
  std::size_t length = 0;
  UChar32 letter = 0;
  U8_NEXT_OR_FFFD(text, length, text.size(), letter);  // NOLINT(bugprone-inc-dec-in-conditions): inside ICU's macro
  text.remove_prefix(length);
  return letter;
}

bool any_letter_is(std::string_view text, UBool (*test)(UChar32)) {
  while (!text.empty()) {
    if (test(take_letter(text))) return true;
  }
  return false;
}

}  // namespace

std::u32string to_letters(std::string_view text) {
  std::u32string letters;
  while (!text.empty()) letters += take_letter(text);
  return letters;
}

std::string from_letters(std::u32string_view letters) {
  icu::UnicodeString units;
  for (const char32_t letter : letters) units.append(static_cast<UChar32>(letter));
  return units.toUTF8String<std::string>();
}

bool has_letter_or_digit(std::string_view text) { return any_letter_is(text, u_isalnum); }

bool has_digits_only(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool starts_with_capital(std::string_view text) { return u_isupper(take_letter(text)); }

bool starts_with_small_letter(std::string_view text) { return u_islower(take_letter(text)); }

bool has_small_letter(std::string_view text) { return any_letter_is(text, u_islower); }

std::string with_plain_apostrophes(std::string_view text) {
  constexpr std::u32string_view apostrophes = U"’‘ʼ`´′＇΄᾽";
  std::string plain;
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t letter = take_letter(text);
    plain +=
        apostrophes.find(letter) == std::u32string_view::npos ? before.substr(0, before.size() - text.size()) : "'";
  }
  return plain;
}

std::vector<std::string_view> split_at_blanks(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n\f\v";
  std::vector<std::string_view> parts;
  for (auto start = text.find_first_not_of(blanks); start != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_of(blanks, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(blanks, end);
  }
  return parts;
}

}  // namespace inkling::text
