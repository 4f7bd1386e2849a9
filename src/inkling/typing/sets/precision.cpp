#include <algorithm>

#include "inkling/typing/sets/measuring.hpp"
#include "inkling/typing/sets/sets.hpp"

namespace inkling {
namespace {

struct Precision {
  /// Keystrokes of the recordings that would show a backspace, and of those that would show an assist.
  double named_keystrokes = 0;
  double assisted_keystrokes = 0;
  double backspaces = 0;
  double corrections = 0;
  double autocorrections = 0;
  double suggestions = 0;
  std::vector<double> before_correction_ms;
  std::vector<double> after_correction_ms;
  std::vector<double> tap_distances;
};

void add_corrections(const Typing& typing, Precision& precision) {
  const auto named = [](const Keystroke& k) { return is_alphanumeric(k.key.category); };
  if (!typing.logs_every_key || std::ranges::none_of(typing.keystrokes, named)) return;
  precision.named_keystrokes += static_cast<double>(typing.keystrokes.size());
  bool correcting = false;
  for (const Keystroke& keystroke : typing.keystrokes) {
    const bool backspace =
        keystroke.key.category == Category::backspace || keystroke.key.category == Category::word_backspace;
    precision.backspaces += backspace;
    precision.corrections += backspace && !correcting;
    if (backspace != correcting && !is_missing(keystroke.latency_ms)) {
      (backspace ? precision.before_correction_ms : precision.after_correction_ms).push_back(keystroke.latency_ms);
    }
    correcting = backspace;
  }
}

Precision precision_of(std::span<const Recording> recordings) {
  Precision precision{.tap_distances = keystroke_values(recordings, &Keystroke::tap_distance)};
  for (const Recording& recording : recordings) {
    const auto& typing = recording.as<Typing>();
    add_corrections(typing, precision);
    if (!typing.logs_assists || typing.keyboard == Keyboard::physical) continue;
    precision.assisted_keystrokes += recording.amount;
    for (const Assist& assist : typing.assists) {
      ++(assist.kind == Category::autocorrect ? precision.autocorrections : precision.suggestions);
    }
  }
  return precision;
}

Measurer prepare_precision(const Source& /*source*/) {
  using P = const Precision&;
  const std::string family = "After Holmes et al. 2022";
  const std::string rate = "per 100 keystrokes";
  return measurer_of<Precision>(
      precision_of, {{{"backspace_rate", rate, "Presses of Backspace or Delete", family},
                      [](P p) { return 100 * ratio(p.backspaces, p.named_keystrokes); }},
                     {{"correction_rate", rate, "Corrections: runs of one or more backspaces", family},
                      [](P p) { return 100 * ratio(p.corrections, p.named_keystrokes); }},
                     {{"correction_length", "keystrokes", "Mean backspaces in a correction", family},
                      [](P p) { return ratio(p.backspaces, p.corrections); }},
                     {{"correction_delay", "ms", "Median latency of a correction's first backspace", family},
                      [](P p) { return median(p.before_correction_ms); }},
                     {{"correction_recovery", "ms", "Median latency of the first key after a correction", family},
                      [](P p) { return median(p.after_correction_ms); }},
                     {{"autocorrect_rate", rate, "Words that the keyboard corrected", family},
                      [](P p) { return 100 * ratio(p.autocorrections, p.assisted_keystrokes); }},
                     {{"suggestion_rate", rate, "Suggested words that the typist chose", family},
                      [](P p) { return 100 * ratio(p.suggestions, p.assisted_keystrokes); }},
                     {{"tap_distance_mean", "as logged", "Mean distance from a tap to its key's centre", family},
                      [](P p) { return mean(p.tap_distances); }},
                     {{"tap_distance_sd", "as logged", "Standard deviation of that distance", family},
                      [](P p) { return standard_deviation(p.tap_distances); }}});
}

}  // namespace

FeatureSet precision_set() {
  return {"precision", "Backspaces, keyboard assists and tap distance, for each task", prepare_precision, true};
}

}  // namespace inkling
