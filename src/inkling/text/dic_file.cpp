// LIWC's layout: a line with %, a category's number and name on each line, another %, then an entry and the numbers of
// its categories on each line.
#include <algorithm>

#include <fmt/format.h>

#include "inkling/base/error.hpp"
#include "inkling/base/text.hpp"
#include "inkling/io/lines.hpp"
#include "inkling/text/dictionary.hpp"
#include "inkling/text/letters.hpp"
#include "inkling/text/transcript.hpp"

namespace inkling::text {
namespace {

using DicNumbers = std::map<std::string, std::size_t, std::less<>>;

/// "02" and "2" are one category.
std::string_view dic_number(std::string_view digits) {
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

void read_dic_category(std::string_view line, const Place& place, std::vector<Dictionary::Category>& categories,
                       DicNumbers& numbers) {
  const std::string_view number = split_at_blanks(line).front();
  const std::string_view title = trim(line.substr(number.size()));
  // LIWC2015 writes "posemo (Positive Emotions)".
  const std::string name(trim(title.substr(0, title.find_first_of("(\t"))));
  if (!has_digits_only(number) || name.empty()) {
    throw DataError(place, "A category needs a number and a name, as in \"1 joy\". A line with % ends the list.");
  }
  const bool taken = name == "coverage" || std::ranges::count(categories, name, &Dictionary::Category::name) > 0;
  if (taken || !numbers.emplace(dic_number(number), categories.size()).second) {
    throw DataError(place, fmt::format("The number {} or the name '{}' is already in use. Change it.", number, name));
  }
  categories.push_back({name, name});
}

/// Where the entry's words end and its numbers or conditions start.
std::size_t dic_entry_end(std::string_view line) {
  const std::vector<std::string_view> parts = split_at_blanks(line);
  std::size_t words = parts.size();
  const auto is_code = [](std::string_view part) {
    return part.starts_with('<') || part.find_first_not_of("0123456789()/,") == std::string_view::npos;
  };
  while (words > 1 && is_code(parts[words - 1])) --words;
  const std::size_t end = parts[words - 1].data() + parts[words - 1].size() - line.data();
  return std::min(end, line.find('\t'));
}

/// From "12 (2 134)125/464 <of>131/125" it takes 12, 464 and 125.
std::vector<std::string> dic_unconditional_numbers(std::string_view codes) {
  std::string plain;
  int depth = 0;
  for (const char c : codes) {
    if (c == '(' || c == '<') ++depth;
    if (depth == 0) plain += c == ',' ? ' ' : c;
    if ((c == ')' || c == '>') && depth > 0) --depth;
  }
  std::vector<std::string> numbers;
  for (std::string_view code : split_at_blanks(plain)) {
    code.remove_prefix(code.rfind('/') + 1);
    if (!code.empty()) numbers.emplace_back(dic_number(code));
  }
  return numbers;
}

void read_dic_entry(std::string_view line, const Place& place, const DicNumbers& numbers, Dictionary& dictionary) {
  const std::size_t end = dic_entry_end(line);
  if (end == line.size()) throw DataError(place, "This entry has no category. Add a category's number after it.");
  std::string entry;
  for (const std::string_view word : split_at_blanks(line.substr(0, end))) {
    entry += (entry.empty() ? "" : " ") + word_key(word);
  }
  for (const std::string& number : dic_unconditional_numbers(line.substr(end))) {
    const auto found = numbers.find(number);
    if (found == numbers.end()) {
      throw DataError(place, fmt::format("There is no category {}. List it between the two lines with %.", number));
    }
    dictionary.add(entry, found->second);
  }
}

}  // namespace

Dictionary read_dic(const File& file, std::string_view encoding) {
  std::vector<Dictionary::Category> categories;
  DicNumbers numbers;
  Dictionary dictionary({});
  int markers = 0;
  for_each_line(file.text(encoding), [&](std::string_view line, std::size_t number) {
    line = trim(line);
    if (line == "%" && markers < 2) {
      if (++markers == 2) dictionary = Dictionary(categories);
    } else if (!line.empty() && markers == 1) {
      read_dic_category(line, {file.name(), number}, categories, numbers);
    } else if (!line.empty() && markers == 2) {
      read_dic_entry(line, {file.name(), number}, numbers, dictionary);
    }
  });
  if (dictionary.entries() == 0) {
    throw DataError({file.name()},
                    "This is not a .dic dictionary. One has its categories between two lines with %, then a word and "
                    "its categories' numbers on each line.");
  }
  return dictionary;
}

}  // namespace inkling::text
