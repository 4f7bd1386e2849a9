#include "inkling/text/transcript.hpp"

#include <algorithm>

#include "inkling/base/text.hpp"
#include "inkling/text/letters.hpp"

namespace inkling::text {

std::string word_key(std::string_view word) {
  // Most words are their own key, and Unicode's rules are slow.
  if (std::ranges::all_of(word, [](char c) { return c >= 'a' && c <= 'z'; })) return std::string(word);
  return fold(with_plain_apostrophes(word));
}

const WordLists& lists_of(const Transcript& transcript) {
  return transcript.own_lists ? *transcript.own_lists : word_lists(transcript.language);
}

std::vector<std::string> words_of(const Transcript& transcript) {
  std::vector<std::string> words;
  for (const Turn& turn : transcript.turns) {
    for (const Item& item : turn.items) {
      if (item.is_word()) words.push_back(word_key(item.text));
    }
  }
  return words;
}

std::size_t count_items(const Transcript& transcript, Item::Role role) {
  std::size_t count = 0;
  for (const Turn& turn : transcript.turns) count += std::ranges::count(turn.items, role, &Item::role);
  return count;
}

std::vector<Utterance> utterances_of(const Transcript& transcript) {
  std::vector<Utterance> utterances;
  Utterance open;
  const auto close = [&] {
    if (std::ranges::any_of(open, &Item::is_word)) utterances.push_back(open);
    open.clear();
  };
  for (const Turn& turn : transcript.turns) {
    bool after_filler = false;
    for (const Item& item : turn.items) {
      // "Um, yes" reads as "yes": the comma goes with its filler.
      const bool kept = item.is_word() || (item.role == Item::Role::punctuation && !(after_filler && item.text == ","));
      if (kept) open.push_back(&item);
      after_filler = item.role == Item::Role::filler;
      if (item.ends_sentence) close();
    }
  }
  close();
  return utterances;
}

}  // namespace inkling::text
