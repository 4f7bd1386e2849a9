#include "inkling/text/word_lists.hpp"

#include <algorithm>
#include <map>

#include <unicode/locid.h>
#include <unicode/unistr.h>

#include "inkling/base/error.hpp"
#include "inkling/base/resources.hpp"
#include "inkling/base/text.hpp"
#include "inkling/io/file.hpp"
#include "inkling/io/lines.hpp"
#include "inkling/text/letters.hpp"
#include "inkling/text/transcript.hpp"

namespace inkling::text {
namespace {

using WordSets = std::map<std::string, WordSet, std::less<>>;

WordSets read_word_sets(std::string_view text) {
  WordSets sets;
  for (const ListSection& section : read_list_sections(text)) {
    sets[section.name].insert(section.entries.begin(), section.entries.end());
  }
  return sets;
}

/// Whether `word` is `sound` with any of its letters held longer.
bool draws_out(std::u32string_view word, std::u32string_view sound) {
  std::size_t matched = 0;
  for (const char32_t letter : word) {
    if (matched < sound.size() && letter == sound[matched]) {
      ++matched;
    } else if (matched == 0 || letter != sound[matched - 1]) {
      return false;
    }
  }
  return matched == sound.size();
}

}  // namespace

std::vector<ListSection> read_list_sections(std::string_view text) {
  std::vector<ListSection> sections;
  for_each_line(text, [&](std::string_view line, std::size_t) {
    if (line.starts_with('[')) {
      const std::size_t close = line.find(']');
      sections.push_back({std::string(line.substr(1, close - 1)), std::string(trim(line.substr(close + 1)))});
    } else if (sections.empty() || line.starts_with('#')) {
      return;
    } else if (line.starts_with('!')) {
      sections.back().forms_only = true;
    } else if (line.starts_with('+')) {
      for (const std::string_view name : split_at_blanks(line.substr(1))) sections.back().includes.emplace_back(name);
    } else {
      for (const std::string_view entry : split_at_blanks(line)) {
        std::ranges::replace(sections.back().entries.emplace_back(word_key(entry)), '_', ' ');
      }
    }
  });
  return sections;
}

bool WordLists::is_filler(std::string_view key) const {
  return std::ranges::any_of(fillers, [&](const std::string& filler) {
    return key.starts_with(filler.front()) && key.ends_with(filler.back()) &&
           draws_out(to_letters(key), to_letters(filler));
  });
}

const WordLists& word_lists(std::string_view language) {
  static const WordLists unlisted{.titles = common_words("titles")};
  static const auto listed = [] {
    std::map<std::string, WordLists, std::less<>> all;
    for (const std::string& code : resource_names("resources/language", "/words.txt")) {
      WordSets sets = read_word_sets(resource("resources/language/" + code + "/words.txt"));
      all[code] = {sets["stopwords"], sets["fillers"], sets["titles"], sets["abbreviations"]};
    }
    return all;
  }();
  const auto found = listed.find(language);
  return found == listed.end() ? unlisted : found->second;
}

WordLists read_word_lists(const File& file, std::string_view encoding, std::string_view language) {
  WordLists lists = word_lists(language);
  const std::map<std::string, WordSet*> sections{{"stopwords", &lists.stopwords},
                                                 {"fillers", &lists.fillers},
                                                 {"titles", &lists.titles},
                                                 {"abbreviations", &lists.abbreviations}};
  const WordSets sets = read_word_sets(file.text(encoding));
  if (sets.empty() || std::ranges::any_of(sets, [&](const auto& set) { return !sections.contains(set.first); })) {
    throw DataError({file.name()},
                    "Each list of words must follow a line [stopwords], [fillers], [titles] or [abbreviations].");
  }
  for (const auto& [name, words] : sets) *sections.at(name) = words;
  lists.fillers.erase("");
  return lists;
}

const WordSet& common_words(std::string_view section) {
  static const WordSets sets = read_word_sets(resource("resources/language/any.txt"));
  return sets.find(section)->second;
}

std::string language_code(std::string_view name) {
  const std::string folded = fold(trim(name));
  const std::string canonical = icu::Locale::createCanonical(folded.c_str()).getLanguage();
  for (const char* const* code = icu::Locale::getISOLanguages(); *code; ++code) {
    if (canonical == *code) return *code;
  }
  for (const char* const* code = icu::Locale::getISOLanguages(); *code; ++code) {
    if (folded == fold(language_name(*code))) return *code;
  }
  return {};
}

std::string language_name(std::string_view code) {
  icu::UnicodeString name;
  icu::Locale(std::string(code).c_str()).getDisplayLanguage(icu::Locale::getEnglish(), name);
  return name.toUTF8String<std::string>();
}

}  // namespace inkling::text
