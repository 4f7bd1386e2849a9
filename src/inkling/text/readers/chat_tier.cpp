// The codes of CHAT's main tier: MacWhinney, Tools for Analyzing Talk, part 1 (talkbank.org/manuals/CHAT.html).
#include "inkling/text/readers/chat_tier.hpp"

#include <algorithm>

#include <unicode/uchar.h>

#include "inkling/base/text.hpp"
#include "inkling/io/number.hpp"
#include "inkling/text/letters.hpp"

namespace inkling::text {
namespace {

constexpr char chat_bullet = '\x15';

/// A word without its marks of form, prosody and overlap: "(be)cau:se@q" is "because".
std::string chat_spelling(std::string_view word) {
  word = word.substr(0, word.find_first_of("@$"));
  // Conversation analysts mark laughs and yawns with two Greek letters.
  const bool latin = std::ranges::any_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
  const std::u32string_view letter_marks = latin ? U"ˈˌἩΫ" : U"ˈˌ";
  std::u32string kept;
  bool in_stutter = false;
  char32_t last = 0;
  for (const char32_t letter : to_letters(with_plain_apostrophes(word))) {
    if (letter == U'↫') in_stutter = !in_stutter;
    const bool overlap_number = last >= U'⌈' && last <= U'⌋' && u_isdigit(letter);
    last = letter;
    if (in_stutter || overlap_number || letter_marks.find(letter) != std::u32string_view::npos) continue;
    if (letter == '+' || letter == '-') kept += '-';
    if (letter == '\'' || letter == '_' || (U_GET_GC_MASK(letter) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_ND_MASK))) {
      kept += letter;
    }
  }
  std::string spelling = from_letters(kept);
  return has_letter_or_digit(spelling) ? spelling : "";
}

/// "1200_3400", in milliseconds; older files put the recording's name before it.
std::optional<TimeSpan> chat_time(std::string_view mark) {
  const std::vector<std::string_view> parts = split(mark, '_');
  if (parts.size() < 2) return std::nullopt;
  const auto start = parse_number(parts[parts.size() - 2]);
  const auto end = parse_number(parts.back());
  if (!start || !end) return std::nullopt;
  return TimeSpan{*start / 1000, *end / 1000};
}

bool is_chat_pause(std::string_view word) {
  return word.starts_with('(') && word.ends_with(')') &&
         word.find_first_not_of("()0123456789:.") == std::string_view::npos;
}

class ChatTier {
 public:
  void open_group() { groups_.push_back(turn_.items.size()); }

  void close_group() {
    if (groups_.empty()) return;
    scope_ = groups_.back();
    groups_.pop_back();
  }

  void add_time(std::string_view mark) {
    const auto time = chat_time(mark);
    if (time) turn_.times.push_back(*time);
    if (time && !sounds_.empty() && !sounds_.back().time) sounds_.back().time = time;
  }

  void add_word(std::string_view word) {
    scope_ = turn_.items.size();
    if (is_chat_pause(word)) {
      ++turn_.coded.pauses;
    } else if (chat_time(word)) {
      add_time(word);
    } else if (word.starts_with('+')) {
      if (word.find_first_of(".?!") != std::string_view::npos)
        add_mark(word.find('?') == std::string_view::npos ? '.' : '?');
    } else {
      if (has_letter_or_digit(word) && !word.starts_with('0') && word.find_first_of("{}") != 1)
        sounds_.push_back({{chat_spelling(
            word.substr(word.starts_with('&') && word.size() > 1 && word.find_first_of("-+~") == 1 ? 2 : 0))}});
      add_spoken(word);
      if (std::string_view(".?!,").find(word.back()) != std::string_view::npos) add_mark(word.back());
    }
  }

  /// A code in square brackets applies to the word or <group> before it.
  void apply_code(std::string_view code) {
    if (code == "/") {
      turn_.coded.repetitions += retrace();
    } else if (code.starts_with('/')) {
      turn_.coded.revisions += retrace();
    } else if (code == "+ exc") {
      excluded_ = true;
    } else if (code == "e") {
      turn_.items.resize(scope_);
    } else if (code.starts_with(": ")) {
      turn_.items.resize(scope_);
      for (const std::string_view word : split_at_blanks(code.substr(1))) {
        add_spoken(word);
        if (!sounds_.empty()) sounds_.back().spellings.push_back(chat_spelling(word));
      }
    } else if (code.starts_with("x ")) {
      turn_.coded.repetitions += std::clamp(parse_number(trim(code.substr(1))).value_or(1), 1.0, 1000.0) - 1;
    }
    for (std::size_t& group : groups_) group = std::min(group, turn_.items.size());
  }

  ChatUtterance finish() && {
    return excluded_ ? ChatUtterance() : ChatUtterance{std::move(turn_), std::move(sounds_)};
  }

 private:
  void add_mark(char mark) {
    if (!turn_.items.empty()) turn_.items.back().space_after = false;
    turn_.items.push_back({std::string(1, mark), Item::Role::punctuation});
  }

  void add_spoken(std::string_view word) {
    Item::Role role = Item::Role::word;
    if (word.starts_with('&')) {
      // Events, others' interjections and stretches of voice quality.
      if (word.find_first_of("=*{}") == 1) return;
      role = word.starts_with("&-") ? Item::Role::filler : Item::Role::fragment;
      word.remove_prefix(word.find_first_of("-+~") == 1 ? 2 : 1);
    }
    const std::string spelling = chat_spelling(word);
    // Unintelligible, untranscribed, or left unsaid.
    if (spelling.empty() || spelling == "xxx" || spelling == "yyy" || spelling == "www" || spelling == "xx" ||
        spelling.starts_with('0')) {
      return;
    }
    turn_.items.push_back({spelling, role});
  }

  /// 1 if there were words to take back, or else 0.
  int retrace() {
    int words = 0;
    for (Item& item : std::span(turn_.items).subspan(scope_)) {
      if (item.is_word()) words = 1;
      if (item.is_word() || item.role == Item::Role::punctuation) item.role = Item::Role::retraced;
    }
    return words;
  }

  Turn turn_;
  std::vector<ChatSound> sounds_;
  bool excluded_ = false;
  std::vector<std::size_t> groups_;
  /// The first item that the next code applies to.
  std::size_t scope_ = 0;
};

}  // namespace

std::optional<ChatUtterance> read_chat_tier(std::string_view tier) {
  ChatTier reader;
  while (!(tier = trim(tier)).empty()) {
    std::size_t length = 1;
    if (tier.front() == '[') {
      length = tier.find(']') + 1;
      if (length == 0) return std::nullopt;
      reader.apply_code(tier.substr(1, length - 2));
    } else if (tier.front() == chat_bullet) {
      length = std::min(tier.find(chat_bullet, 1), tier.size() - 1) + 1;
      reader.add_time(tier.substr(1, length - 2));
    } else if (tier.front() == '<') {
      reader.open_group();
    } else if (tier.front() == '>') {
      reader.close_group();
    } else {
      length = tier.starts_with("+<") ? 2 : std::min(tier.find_first_of(" \t<>[\x15"), tier.size());
      reader.add_word(tier.substr(0, length));
    }
    tier.remove_prefix(length);
  }
  return std::move(reader).finish();
}

}  // namespace inkling::text
