#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace inkling {
class File;
}  // namespace inkling

namespace inkling::text {

/// `[name] description` and the lines under it, in a file under resources/language.
struct ListSection {
  std::string name;
  std::string description;
  /// As `word_key` gives them, with a space for each _.
  std::vector<std::string> entries;
  /// The sections named on lines that start with +.
  std::vector<std::string> includes;
  bool forms_only = false;
};

std::vector<ListSection> read_list_sections(std::string_view text);

using WordSet = std::set<std::string, std::less<>>;

/// Stopwords and fillers are empty for a language that has no lists.
struct WordLists {
  WordSet stopwords;
  WordSet fillers;
  WordSet titles;
  WordSet abbreviations;

  /// Drawn-out fillers ("ummm") count too.
  bool is_filler(std::string_view key) const;
};

const WordLists& word_lists(std::string_view language);

/// A study's file, laid out as resources/language/en/words.txt. A section that it lacks is the language's own.
WordLists read_word_lists(const File& file, std::string_view encoding, std::string_view language);

/// A section of resources/language/any.txt.
const WordSet& common_words(std::string_view section);

/// "en" for "EN", "en-GB", "eng" or "English"; empty for what is no language.
std::string language_code(std::string_view name);

/// "Greek" for "el".
std::string language_name(std::string_view code);

}  // namespace inkling::text
