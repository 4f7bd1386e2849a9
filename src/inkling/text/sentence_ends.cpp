#include "inkling/text/sentence_ends.hpp"

#include <algorithm>
#include <span>

#include <unicode/uchar.h>

#include "inkling/text/letters.hpp"
#include "inkling/text/word_lists.hpp"

namespace inkling::text {
namespace {

bool is_ellipsis(const Item& item) { return item.text == "…" || item.text.starts_with(".."); }

bool is_punctuation_item(const Item* item) { return item->role == Item::Role::punctuation; }

/// "F" and "U.S", but not "I" or "3.5".
bool is_initials(std::string_view word) {
  const std::u32string letters = to_letters(word);
  if (letters.size() == 1) return starts_with_capital(word) && word != "I";
  return letters[1] == '.' && u_isalpha(letters[0]);
}

/// `marks` is a run of punctuation with a stop in it, between the words `before` and `after`.
bool stop_ends_sentence(const Item& before, std::span<Item* const> marks, const Item& after, const WordLists& lists) {
  const bool small = starts_with_small_letter(after.text);
  if (is_ellipsis(*marks.front())) return starts_with_capital(after.text) && word_key(after.text).size() > 1;
  // "Why?" she asked.
  if (marks.size() > 1 && small && !marks.front()->space_after && marks[1]->text != "!" && marks[1]->text != "?") {
    return false;
  }
  if (marks.front()->text != "." || before.space_after) return true;
  const std::string key = word_key(before.text);
  if (lists.abbreviations.contains(key)) return starts_with_capital(after.text);
  if (lists.titles.contains(key) || is_initials(before.text)) {
    return starts_with_capital(after.text) && lists.stopwords.contains(word_key(after.text)) &&
           (to_letters(after.text).size() > 1 || after.space_after);
  }
  return true;
}

void end_at_stops(std::span<Item* const> items, const std::string& language, const WordLists& lists) {
  const auto is_stop = [&](const Item* item) { return is_sentence_stop(*item, language); };
  auto word = std::ranges::find_if_not(items, is_punctuation_item);
  while (word != items.end()) {
    const auto next = std::find_if_not(word + 1, items.end(), is_punctuation_item);
    const auto stop = std::find_if(word + 1, next, is_stop);
    if (stop != next && next != items.end() && stop_ends_sentence(**word, {stop, next}, **next, lists)) {
      // Closing quotes and brackets, which touch the stop, stay with its sentence.
      const auto last = std::find_if(stop, next - 1, [](const Item* item) { return item->space_after; });
      (*last)->ends_sentence = true;
    }
    word = next;
  }
}

/// A listener's "mhm" breaks no sentence: one that began with a capital goes on if the speaker resumes in lower case.
void end_at_other_speakers(std::vector<Turn>& turns) {
  Item* last = nullptr;
  bool began_with_capital = false;
  for (Turn& turn : turns) {
    if (turn.items.empty()) continue;
    const bool resumes = began_with_capital && starts_with_small_letter(turn.items.front().text);
    if (last && turn.follows_other && !resumes) last->ends_sentence = true;
    for (Item& item : turn.items) {
      if (!last || last->ends_sentence) began_with_capital = starts_with_capital(item.text);
      last = &item;
    }
  }
}

}  // namespace

bool is_sentence_stop(const Item& item, std::string_view language) {
  if (item.role != Item::Role::punctuation) return false;
  // The Greek question mark is nearly always typed as a semicolon.
  return item.text == "\u037E" || (item.text == ";" && language == "el") || is_ellipsis(item) ||
         u_hasBinaryProperty(to_letters(item.text).front(), UCHAR_S_TERM);
}

void mark_sentence_ends(Transcript& transcript) {
  std::vector<Item*> items;
  for (Turn& turn : transcript.turns) {
    for (Item& item : turn.items) items.push_back(&item);
  }
  end_at_stops(items, transcript.language, lists_of(transcript));
  end_at_other_speakers(transcript.turns);

  const auto is_stop = [&](const Item* item) { return is_sentence_stop(*item, transcript.language); };
  const auto too_long = [](const Utterance& sentence) { return sentence.size() > longest_unpunctuated_sentence; };
  // A stop after the very last word separates nothing.
  const auto last_word = std::ranges::find_if_not(items.rbegin(), items.rend(), is_punctuation_item);
  transcript.has_sentences =
      std::any_of(last_word, items.rend(), is_stop) || std::ranges::none_of(utterances_of(transcript), too_long);
}

}  // namespace inkling::text
