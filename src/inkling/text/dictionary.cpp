#include "inkling/text/dictionary.hpp"

#include <algorithm>

#include "inkling/base/resources.hpp"
#include "inkling/base/text.hpp"
#include "inkling/text/word_lists.hpp"

namespace inkling::text {
namespace {

bool fits_entry(std::string_view entry, const Dictionary::Word& word) {
  return entry.ends_with('*') ? word.form.starts_with(entry.substr(0, entry.size() - 1)) : word.form == entry;
}

void add_list_section(Dictionary& dictionary, std::size_t category, const ListSection& section,
                      const std::vector<ListSection>& sections) {
  for (const std::string& entry : section.entries) dictionary.add(entry, category);
  for (const ListSection& other : sections) {
    if (std::ranges::count(section.includes, other.name) > 0) add_list_section(dictionary, category, other, sections);
  }
}

}  // namespace

Dictionary::Dictionary(std::vector<Category> categories) : categories_(std::move(categories)) {}

void Dictionary::add(std::string_view entry, std::size_t category) {
  const std::vector<std::string_view> words = split(entry, ' ');
  if (words.size() > 1) {
    phrases_[entry.front()][{words.begin(), words.end()}].insert(category);
  } else if (entry.ends_with('*')) {
    stems_[std::string(entry.substr(0, entry.size() - 1))].insert(category);
  } else {
    words_[std::string(entry)].insert(category);
  }
}

std::size_t Dictionary::entries() const {
  std::size_t count = words_.size() + stems_.size();
  for (const auto& [first, phrases] : phrases_) count += phrases.size();
  return count;
}

const Dictionary::Members* Dictionary::find_word(std::string_view word) const {
  if (const auto found = words_.find(word); found != words_.end()) return &found->second;
  for (; !word.empty(); word.remove_suffix(1)) {
    if (const auto found = stems_.find(word); found != stems_.end()) return &found->second;
  }
  return nullptr;
}

const Dictionary::Phrases::value_type* Dictionary::find_phrase(std::span<const Word> words) const {
  const auto candidates = phrases_.find(words.front().form[0]);
  if (candidates == phrases_.end()) return nullptr;
  const Phrases::value_type* longest = nullptr;
  for (const auto& phrase : candidates->second) {
    const std::size_t length = phrase.first.size();
    if (length > words.size() || (longest && length < longest->first.size())) continue;
    if (std::ranges::equal(phrase.first, words.first(length), fits_entry)) longest = &phrase;
  }
  return longest;
}

Dictionary::Members Dictionary::categories_of(const Word& word) const {
  const auto forms_only = [&](std::size_t category) { return categories_[category].forms_only; };
  const Members* by_form = find_word(word.form);
  Members members = by_form ? *by_form : Members();
  // "cried" is listed as a past form, which says nothing of its meaning: that comes from "cry".
  const Members* by_lemma = std::ranges::all_of(members, forms_only) ? find_word(word.lemma) : nullptr;
  if (by_lemma) std::ranges::remove_copy_if(*by_lemma, std::inserter(members, members.end()), forms_only);
  return members;
}

void Dictionary::count(std::span<const Word> sentence, Counts& counts) const {
  counts.by_category.resize(categories_.size());
  while (!sentence.empty()) {
    const auto* phrase = find_phrase(sentence);
    const std::size_t length = phrase ? phrase->first.size() : 1;
    const Members members = phrase ? phrase->second : categories_of(sentence.front());
    for (const std::size_t category : members) counts.by_category[category] += length;
    if (!members.empty()) counts.covered += length;
    sentence = sentence.subspan(length);
  }
}

const Dictionary& english_dictionary() {
  static const Dictionary english = [] {
    const std::vector<ListSection> sections = read_list_sections(resource("resources/language/en/categories.txt"));
    std::vector<Dictionary::Category> categories;
    categories.reserve(sections.size());
    for (const ListSection& section : sections) {
      categories.push_back({section.name, section.description, section.forms_only});
    }
    Dictionary dictionary(std::move(categories));
    for (std::size_t i = 0; i < sections.size(); ++i) add_list_section(dictionary, i, sections[i], sections);
    return dictionary;
  }();
  return english;
}

}  // namespace inkling::text
