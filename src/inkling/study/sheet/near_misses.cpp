#include "inkling/study/sheet/near_misses.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/study/sheet/sheet.hpp"

namespace inkling {
namespace {

bool is_id_digit(char c) { return c >= '0' && c <= '9'; }

/// Without case, punctuation or leading zeros, and with the letter O as 0.
std::string loose_id(std::string_view id) {
  std::string key;
  bool in_number = false;
  for (const char written : fold(id)) {
    const char c = written == 'o' ? '0' : written;
    if (c == '0' && !in_number) continue;
    if (is_id_digit(c) && !in_number && !key.empty() && is_id_digit(key.back())) key += '.';
    in_number = is_id_digit(c);
    if (!std::ispunct(static_cast<unsigned char>(c)) && c != ' ') key += c;
  }
  return key;
}

std::string digits_of_id(std::string_view id) {
  std::string digits;
  std::ranges::copy_if(id, std::back_inserter(digits), is_id_digit);
  return without_leading_zeros(digits);
}

/// P07 and P08 are two people, so the numbers must agree.
bool look_alike(const std::string& a, const std::string& b) {
  if (loose_id(a) == loose_id(b)) return true;
  if (digits_of_id(a) != digits_of_id(b)) return false;
  const bool only_a_number = std::ranges::all_of(a, is_id_digit) || std::ranges::all_of(b, is_id_digit);
  return only_a_number || (std::min(a.size(), b.size()) > 4 && edit_distance(fold(a), fold(b)) == 1);
}

}  // namespace

std::vector<std::string> near_misses(const std::set<std::string>& in_sheet, const std::set<std::string>& in_data) {
  std::vector<std::string> without_data;
  std::ranges::set_difference(in_sheet, in_data, std::back_inserter(without_data));
  std::multimap<std::string, std::string> seen;
  std::vector<std::string> sentences;
  for (const std::string& id : in_data) {
    const auto alike =
        in_sheet.contains(id)
            ? without_data.end()
            : std::ranges::find_if(without_data, [&](const std::string& other) { return look_alike(id, other); });
    if (alike != without_data.end()) {
      const bool zeros = without_leading_zeros(id) == without_leading_zeros(*alike);
      sentences.push_back(fmt::format(
          "The data have '{}' and the sheet has '{}'. Ids are text: if they are one person, spell them alike{}.", id,
          *alike, zeros ? ", or set ignore_leading_zeros = true under [participants]" : ""));
    } else if (const auto twin = seen.find(loose_id(id)); twin != seen.end()) {
      sentences.push_back(
          fmt::format("'{}' and '{}' count as two people. If they are one, spell them alike.", twin->second, id));
    }
    seen.emplace(loose_id(id), id);
  }
  return sentences;
}

}  // namespace inkling
