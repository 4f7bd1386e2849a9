#include "inkling/simulate/typist.hpp"

#include <algorithm>

namespace inkling::simulated {
namespace {

bool is_left_letter(char key) { return std::string_view("qwertasdfgzxcvb").find(key) != std::string_view::npos; }

bool is_letter_key(char key) { return key >= 'a' && key <= 'z'; }

/// One session, as it is typed.
class Sitting {
 public:
  Sitting(const Typist& typist, const Device& device, int day, Random& random)
      : typist_(typist), device_(device), day_(day), random_(random) {}

  void type_sentence(const Words& words) {
    wait_ms_ += 900 * log_normal(random_, 0.6);
    for (std::size_t i = 0; i < words.size(); ++i) {
      const bool last = i + 1 == words.size();
      if (!last && random_.chance(typist_.omission[day_])) continue;
      wait_ms_ += typist_.latency_ms[day_] * typist_.word_wait[day_] * log_normal(random_, 0.5);
      if (random_.chance(typist_.hesitation[day_])) wait_ms_ += 2000 * log_normal(random_, 0.6);
      type_word(words[i]);
      if (last) press('.');
      press(' ');
    }
  }

  Typed finish() && { return std::move(typed_); }

 private:
  void type_word(std::string_view word) {
    const std::size_t start = typed_.text.size();
    const bool suggested = device_.touch && word.size() > 5 && random_.chance(typist_.suggestion[day_]);
    const std::string_view letters = suggested ? word.substr(0, 3) : word;
    for (const char letter : letters) {
      const bool slipped = random_.chance(typist_.typo[day_] * (device_.touch ? 1.5 : 1));
      press(slipped ? static_cast<char>('a' + random_.below(26)) : letter);
      if (slipped && random_.chance(0.4)) correct(start, letters);
    }
    if (typed_.text.substr(start) == word) return;
    if (suggested || (device_.touch && random_.chance(0.5))) {
      now_ms_ += suggested ? 700 * log_normal(random_, 0.3) : 20;
      typed_.strokes.push_back({.press_ms = on_tick(now_ms_), .assist = suggested ? "suggestion" : "autocorrect"});
      typed_.text.resize(start);
      typed_.text += word;
    } else if (random_.chance(0.5)) {
      correct(start, word);
    }
  }

  /// Deletes back to the first wrong letter of the word at `start`, and types those letters again.
  void correct(std::size_t start, std::string_view word) {
    const std::size_t length = typed_.text.size() - start;
    wait_ms_ += 400 * log_normal(random_, 0.4);
    while (!word.starts_with(typed_.text.substr(start))) press('\b');
    while (typed_.text.size() - start < length) press(word[typed_.text.size() - start]);
  }

  void press(char key) {
    const Stroke previous = typed_.strokes.empty() ? Stroke() : typed_.strokes.back();
    const bool alternates =
        is_letter_key(key) && is_letter_key(previous.key) && is_left_letter(key) != is_left_letter(previous.key);
    const double latency_ms = typist_.latency_ms[day_] * (device_.touch ? 1.5 : 1) * (alternates ? 0.85 : 1);
    now_ms_ += std::clamp(latency_ms * log_normal(random_, typist_.latency_spread[day_]), 20.0, 5000.0) + wait_ms_;
    wait_ms_ = 0;
    // A key must come up before it goes down again.
    if (key == previous.key) now_ms_ = std::max(now_ms_, previous.release_ms + 30.0);

    const bool slower = is_letter_key(key) && is_left_letter(key) == typist_.left_is_slower;
    const double hold_ms = typist_.hold_ms[day_] * device_.hold_factor * typist_.key_factors[key] *
                           (slower ? 1 + typist_.asymmetry[day_] : 1) * log_normal(random_, typist_.hold_spread[day_]);
    typed_.strokes.push_back({key, on_tick(now_ms_), on_tick(now_ms_ + std::clamp(hold_ms, 20.0, 2000.0)),
                              device_.touch ? typist_.tap_distance[day_] * log_normal(random_, 0.5) : missing});
    if (key == '\b') {
      typed_.text.pop_back();
    } else {
      typed_.text += key;
    }
  }

  std::int64_t on_tick(double ms) const { return std::llround(ms / device_.tick_ms) * device_.tick_ms; }

  const Typist& typist_;
  const Device& device_;
  int day_;
  Random& random_;
  Typed typed_;
  double now_ms_ = 0;
  double wait_ms_ = 0;
};

}  // namespace

Typist::Typist(const Person& person)
    : hold_ms(person.course({"hold", 100, 0.18, marked, Ability::movement})),
      hold_spread(person.course({"hold_spread", 0.22, 0.2, marked, Ability::movement})),
      asymmetry(person.course({"asymmetry", 0.06, 0.6, slight, Ability::movement})),
      latency_ms(person.course({"latency", 230, 0.3, slight, Ability::attention})),
      latency_spread(person.course({"latency_spread", 0.35, 0.2, marked, Ability::attention})),
      word_wait(person.course({"word_wait", 0.8, 0.4, marked, Ability::language})),
      tap_distance(person.course({"tap_distance", 0.22, 0.2, slight, Ability::movement})),
      typo(person.course({"typos", 0.02, 0.5, marked, Ability::attention})),
      hesitation(person.course({"hesitations", 0.05, 0.5, marked, Ability::memory})),
      omission(person.course({"omissions", 0.015, 0.6, marked, Ability::memory})),
      suggestion(person.course({"suggestions", 0.15, 0.7})) {
  for (double& ms : latency_ms) ms *= std::exp(0.01 * (person.age - 71));
  Random random = person.random.fork("hands");
  left_is_slower = random.chance(0.5);
  for (double& factor : key_factors) factor = log_normal(random, 0.07);
}

Typed Typist::type(const std::vector<Words>& sentences, const Device& device, int day, Random& random) const {
  Sitting sitting(*this, device, day, random);
  for (const Words& sentence : sentences) sitting.type_sentence(sentence);
  return std::move(sitting).finish();
}

}  // namespace inkling::simulated
