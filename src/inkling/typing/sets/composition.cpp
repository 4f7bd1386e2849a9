#include <algorithm>

#include "inkling/typing/sets/measuring.hpp"
#include "inkling/typing/sets/sets.hpp"

namespace inkling {
namespace {

/// The usual threshold of writing research.
constexpr double writing_pause_ms = 2000;
/// After this the typist has left the text.
constexpr double writing_break_ms = 60000;

struct Composition {
  std::vector<double> word_lengths;
  std::vector<double> sentence_lengths;
  double words = 0;
  double marks = 0;
  /// The time over which `words` were written.
  double writing_ms = 0;
  std::vector<double> within_word_ms;
  std::vector<double> before_word_ms;
  std::vector<double> before_sentence_ms;
  std::vector<double> burst_lengths;
  double intervals = 0;
  double interval_ms = 0;
  double pauses = 0;
  double pause_ms = 0;
};

void delete_word(std::vector<Category>& text) {
  while (!text.empty() && (text.back() == Category::space || is_punctuation(text.back()))) text.pop_back();
  while (!text.empty() && is_alphanumeric(text.back())) text.pop_back();
}

/// The categories of the text that is left after backspaces. `unknown` stands where the text cannot be followed: the
/// cursor moved, a held backspace deleted an unknown amount, or the keyboard changed a word.
std::vector<Category> remaining_text(const Typing& typing) {
  constexpr double repeat_delay_ms = 500;
  std::vector<Category> text;
  auto assist = typing.assists.begin();
  const auto apply_assists = [&](double until_ms) {
    for (; assist != typing.assists.end() && assist->time_ms < until_ms; ++assist) {
      if (assist->kind != Category::suggestion) continue;
      text.insert(text.end(), {Category::letter, Category::unknown, Category::space});
    }
  };
  for (const Keystroke& keystroke : typing.keystrokes) {
    apply_assists(keystroke.press_ms);
    const Category category = keystroke.key.category;
    if (category == Category::backspace || category == Category::word_backspace) {
      if (category == Category::word_backspace) {
        delete_word(text);
      } else if (!text.empty() && text.back() != Category::unknown) {
        text.pop_back();
      }
      if (keystroke.hold_ms > repeat_delay_ms) text.push_back(Category::unknown);
    } else if (category != Category::other) {
      text.push_back(category == Category::navigation ? Category::unknown : category);
    }
  }
  apply_assists(std::numeric_limits<double>::infinity());
  return text;
}

void add_text_shape(std::vector<Category> text, Composition& composition) {
  double letters = 0;
  double sentence_words = 0;
  bool length_known = true;
  bool ends_sentence = false;
  text.push_back(Category::space);
  for (const Category category : text) {
    composition.marks += is_punctuation(category);
    if (category == Category::unknown) length_known = false;
    if (category == Category::sentence_end) ends_sentence = true;
    if (is_alphanumeric(category)) {
      ++letters;
      ends_sentence = false;
    }
    if (category != Category::space && category != Category::enter) continue;
    if (letters > 0) {
      ++composition.words;
      ++sentence_words;
      if (length_known) composition.word_lengths.push_back(letters);
    }
    if (ends_sentence && sentence_words > 0) composition.sentence_lengths.push_back(std::exchange(sentence_words, 0));
    letters = 0;
    length_known = true;
    ends_sentence = false;
  }
}

void add_word_pauses(const Typing& typing, Composition& composition) {
  Category previous = Category::unknown;
  Category last_written = Category::unknown;
  for (const Keystroke& keystroke : typing.keystrokes) {
    const Category category = keystroke.key.category;
    if (keystroke.latency_ms < writing_break_ms) {
      composition.writing_ms += keystroke.latency_ms;
      if (is_alphanumeric(category) && is_alphanumeric(previous)) {
        composition.within_word_ms.push_back(keystroke.latency_ms);
      } else if (is_alphanumeric(category) && (previous == Category::space || previous == Category::enter)) {
        (last_written == Category::sentence_end ? composition.before_sentence_ms : composition.before_word_ms)
            .push_back(keystroke.latency_ms);
      }
    }
    previous = category;
    if (category != Category::space && category != Category::enter) last_written = category;
  }
}

void add_bursts(const Typing& typing, Composition& composition) {
  double length = 0;
  for (const Keystroke& keystroke : typing.keystrokes) {
    const bool pause = keystroke.latency_ms >= writing_pause_ms;
    if (pause && length > 0) composition.burst_lengths.push_back(std::exchange(length, 0));
    ++length;
    if (!(keystroke.latency_ms < writing_break_ms)) continue;
    ++composition.intervals;
    composition.interval_ms += keystroke.latency_ms;
    composition.pauses += pause;
    composition.pause_ms += pause ? keystroke.latency_ms : 0;
  }
  composition.burst_lengths.push_back(length);
}

Composition composition_of(std::span<const Recording> recordings) {
  Composition composition;
  for (const Recording& recording : recordings) {
    const auto& typing = recording.as<Typing>();
    if (!typing.logs_every_key) continue;
    add_bursts(typing, composition);
    const auto logs = [&](Category category) {
      return std::ranges::any_of(typing.keystrokes, [&](const Keystroke& k) { return k.key.category == category; });
    };
    if (!logs(Category::space) || !logs(Category::letter)) continue;
    add_text_shape(remaining_text(typing), composition);
    add_word_pauses(typing, composition);
  }
  return composition;
}

double long_word_share(const Composition& c) {
  return ratio(std::ranges::count_if(c.word_lengths, [](double letters) { return letters > 6; }),
               c.word_lengths.size());
}

Measurer prepare_composition(const Source& /*source*/) {
  using C = const Composition&;
  const std::string family = "After Holmes et al. 2022";
  return measurer_of<Composition>(
      composition_of,
      {{{"typed_word_length", "letters", "Mean letters and digits in a word, after backspaces", family},
        [](C c) { return mean(c.word_lengths); }},
       {{"typed_word_length_sd", "letters", "Standard deviation of word length", family},
        [](C c) { return standard_deviation(c.word_lengths); }},
       {{"typed_long_word_share", "share", "Words of more than 6 letters", family}, long_word_share},
       {{"typed_sentence_length", "words", "Mean words in a sentence that ends in . ? or !", family},
        [](C c) { return mean(c.sentence_lengths); }},
       {{"typed_punctuation_rate", "per word", "Punctuation marks for each word", family},
        [](C c) { return ratio(c.marks, c.words); }},
       {{"typed_words_per_minute", "per minute", "Words over the time spent, without breaks of a minute", family},
        [](C c) { return 60000 * ratio(c.words, c.writing_ms); }},
       {{"pause_within_word", "ms", "Median latency between two letters of a word", family},
        [](C c) { return steady_quantile(c.within_word_ms, 0.5); }},
       {{"pause_before_word", "ms", "Median latency from a space to a word, within a sentence", family},
        [](C c) { return steady_quantile(c.before_word_ms, 0.5); }},
       {{"pause_before_sentence", "ms", "Median latency from a space to a sentence's first letter", family},
        [](C c) { return median(c.before_sentence_ms); }},
       {{"typing_pause_share", "share", "Latencies under a minute that are pauses of 2 s or more", family},
        [](C c) { return ratio(c.pauses, c.intervals); }},
       {{"typing_pause_time_share", "share", "Time spent in those pauses", family},
        [](C c) { return ratio(c.pause_ms, c.interval_ms); }},
       {{"burst_length", "keystrokes", "Mean keystrokes between pauses of 2 s or more", family},
        [](C c) { return mean(c.burst_lengths); }}});
}

}  // namespace

FeatureSet composition_set() {
  return {"composition", "Words, sentences, pauses and bursts from key categories alone, for each task",
          prepare_composition, true};
}

}  // namespace inkling
