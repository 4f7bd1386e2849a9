#include "inkling/text/items.hpp"

#include <algorithm>
#include <memory>

#include <unicode/brkiter.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

#include "inkling/base/text.hpp"
#include "inkling/text/letters.hpp"
#include "inkling/text/word_lists.hpp"

namespace inkling::text {
namespace {

/// A bracket that is not closed within this many bytes is a slip, and must not swallow the rest of the text.
constexpr std::size_t longest_remark = 300;

bool is_remark(std::string_view inside) {
  const std::size_t clock = inside.find_last_not_of("0123456789:. ") + 1;
  if (clock == 0) return inside.find(':') != std::string_view::npos;
  return common_words("remarks").contains(fold(trim(inside.substr(0, clock))));
}

/// The length of the remark that `text` starts with, or 0.
std::size_t remark_length(std::string_view text) {
  const std::string_view round = text.starts_with("((") ? "))" : ")";
  const std::string_view close = text.starts_with('[') ? "]" : round;
  const std::size_t end = text.substr(0, longest_remark).find(close);
  if (end == std::string_view::npos || (close == ")" && !is_remark(text.substr(1, end - 1)))) return 0;
  return end + close.size();
}

std::string without_remarks(std::string_view text) {
  std::string kept;
  for (auto open = text.find_first_of("[("); open != std::string_view::npos; open = text.find_first_of("[(")) {
    const std::size_t length = remark_length(text.substr(open));
    kept += text.substr(0, open);
    kept += length == 0 ? text[open] : ' ';
    text.remove_prefix(open + std::max<std::size_t>(length, 1));
  }
  return kept += text;
}

std::vector<std::string_view> unicode_segments(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length is given.
  const icu::LocalUTextPointer source(utext_openUTF8(nullptr, text.data(), std::ssize(text), &status));
  breaks->setText(source.getAlias(), status);
  std::vector<std::string_view> segments;
  for (int start = breaks->first(), end = breaks->next(); end != icu::BreakIterator::DONE; end = breaks->next()) {
    segments.push_back(text.substr(start, end - start));
    start = end;
  }
  return segments;
}

bool is_blank_segment(std::string_view segment) {
  return segment.starts_with(' ') ||
         std::ranges::none_of(to_letters(segment), [](char32_t letter) { return u_isgraph(letter); });
}

/// Whether `link`, with no space around it, makes one word of its neighbours: "well-known", "10:30".
bool links_words(const Item& before, const Item& link, std::string_view after) {
  if (!before.is_word() || before.space_after || link.space_after) return false;
  if (link.text == ":") return has_digits_only(before.text.substr(before.text.size() - 1)) && has_digits_only(after);
  return link.text == "-" || link.text == "\u2010" || link.text == "\u2011";
}

/// Unicode keeps "home.Then" together, as it does "e.g". This finds the stop whose space was left out.
std::size_t cramped_stop(std::string_view word) {
  const std::size_t stop = word.find('.');
  const bool cramped = stop != std::string_view::npos && to_letters(word.substr(0, stop)).size() > 1 &&
                       starts_with_capital(word.substr(stop + 1)) && has_small_letter(word.substr(0, stop)) &&
                       word != "Ph.D";
  return cramped ? stop : std::string_view::npos;
}

void add_word_item(std::vector<Item>& items, std::string_view word) {
  for (auto stop = cramped_stop(word); stop != std::string_view::npos; stop = cramped_stop(word)) {
    items.push_back({std::string(word.substr(0, stop)), Item::Role::word, false});
    items.push_back({".", Item::Role::punctuation});
    word.remove_prefix(stop + 1);
  }
  if (items.size() >= 2 && links_words(items[items.size() - 2], items.back(), word)) {
    const char link = items.back().text == ":" ? ':' : '-';
    items.pop_back();
    (items.back().text += link) += word;
  } else {
    items.push_back({std::string(word), Item::Role::word, false});
  }
}

/// "th- the": a word that is broken off, then said whole.
void mark_fragments(std::vector<Item>& items) {
  for (std::size_t i = 0; i + 2 < items.size(); ++i) {
    if (items[i + 1].text != "-" || !items[i].is_word() || items[i].space_after) continue;
    const std::string start = word_key(items[i].text);
    const std::string whole = word_key(items[i + 2].text);
    if (whole.size() <= start.size() || !whole.starts_with(start)) continue;
    items[i].role = Item::Role::fragment;
    items[i + 1].role = Item::Role::retraced;
  }
}

}  // namespace

std::vector<Item> split_items(std::string_view text) {
  const std::string speech = with_plain_apostrophes(without_remarks(text));
  std::vector<Item> items;
  for (const std::string_view segment : unicode_segments(speech)) {
    if (has_letter_or_digit(segment)) {
      add_word_item(items, segment);
    } else if (!is_blank_segment(segment)) {
      const bool more_dots =
          segment == "." && !items.empty() && !items.back().space_after && items.back().text.ends_with('.');
      if (more_dots) items.back().text += '.';
      if (!more_dots) items.push_back({std::string(segment), Item::Role::punctuation, false});
    } else if (!items.empty()) {
      items.back().space_after = true;
    }
  }
  std::erase_if(items, [](const Item& item) {
    return item.text == "xxx" || item.text == "XXX" || std::ranges::count(item.text, ':') == 2;
  });
  if (!items.empty()) items.back().space_after = true;
  mark_fragments(items);
  return items;
}

void mark_fillers(Transcript& transcript) {
  const WordLists& lists = lists_of(transcript);
  for (Turn& turn : transcript.turns) {
    const bool mixed_case = std::ranges::any_of(turn.items, has_small_letter, &Item::text);
    bool after_number = false;
    for (Item& item : turn.items) {
      if (item.role != Item::Role::punctuation && lists.is_filler(word_key(item.text))) {
        // "the ER" and "5 mm" are words.
        const bool acronym = mixed_case && !has_small_letter(item.text) && to_letters(item.text).size() > 1;
        if (!acronym && (!after_number || item.text != "mm")) item.role = Item::Role::filler;
      }
      after_number = has_digits_only(item.text.substr(0, 1));
    }
  }
}

}  // namespace inkling::text
