#include "inkling/typing/sentences.hpp"

#include <algorithm>
#include <numeric>

#include "inkling/base/text.hpp"
#include "inkling/typing/cleaning.hpp"

namespace inkling {
namespace {

std::vector<std::string> sentence_words(std::string_view sentence) {
  const std::string text = fold(sentence);
  const auto continues = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
  std::vector<std::string> words(1);
  for (auto first = text.begin(); first != text.end();) {
    const std::string_view character(first, std::find_if_not(first + 1, text.end(), continues));
    first += std::ssize(character);
    if (trim(character).empty()) {
      words.emplace_back();
    } else if (is_alphanumeric(key_named(character).key.category)) {
      words.back() += character;
    }
  }
  std::erase(words, "");
  return words;
}

/// The fewest words to change, add or remove, so that one word left out does not make all later ones wrong.
std::size_t word_distance(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const std::string& word : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (word == b[j - 1] ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

}  // namespace

TypedSentence score_sentence(std::string_view prompt, std::string_view typed, std::span<const Press> presses) {
  // Times on another clock than the middle one's are stray, and so are releases after impossible holds.
  const bool epoch_clock = is_epoch_ms(presses[presses.size() / 2].press_ms);
  double start_ms = missing;
  double end_ms = missing;
  for (const Press& press : presses) {
    if (is_epoch_ms(press.press_ms) != epoch_clock) continue;
    start_ms = std::fmin(start_ms, press.press_ms);
    end_ms = std::fmax(end_ms, press.press_ms);
    if (press.release_ms - press.press_ms < hold_limit_ms) end_ms = std::fmax(end_ms, press.release_ms);
  }
  const std::vector<std::string> wanted = sentence_words(prompt);
  const std::vector<std::string> words = sentence_words(typed);
  return {.start_ms = start_ms,
          .total_ms = end_ms - start_ms,
          .words = static_cast<double>(words.size()),
          .wrong_words = wanted.empty() ? missing : static_cast<double>(word_distance(wanted, words))};
}

}  // namespace inkling
