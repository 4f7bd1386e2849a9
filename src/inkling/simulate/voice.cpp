#include "inkling/simulate/voice.hpp"

#include <algorithm>

#include "inkling/base/resources.hpp"
#include "inkling/base/text.hpp"
#include "inkling/io/lines.hpp"
#include "inkling/io/number.hpp"

namespace inkling::simulated {
namespace {

constexpr auto language_habits = std::to_array<Trait>({
    {"common_words", 1, 0.25, marked, Ability::language},
    {"pronouns", 1, 0.35, marked, Ability::language},
    {"clauses", 1, 0.4, -slight, Ability::attention},
    {"vagueness", 1, 0.5, slight, Ability::memory},
    {"whereabouts", 1, 0.8, strong, Ability::memory},
    {"meals", 1, 0.6, marked, Ability::attention},
    {"gloom", 1, 0.6, marked, Ability::attention},
});

Voice::Grammar read_grammar() {
  Voice::Grammar grammar;
  Voice::Rule* rule = nullptr;
  for_each_line(resource("resources/simulate/english.txt"), [&](std::string_view line, std::size_t) {
    if (line.empty() || line.starts_with('#')) return;
    if (!line.starts_with(' ')) {
      const std::size_t colon = line.find(':');
      const Words head = split(line.substr(0, colon), ' ');
      rule = &grammar[head.at(0)].emplace_back(Voice::Rule{parse_number(head.at(1)).value(), head.at(2)});
      line.remove_prefix(colon + 1);
    }
    for (const std::string_view choice : split(trim(line), ' ')) rule->choices.push_back(split(choice, '+'));
  });
  return grammar;
}

const Voice::Grammar& english_grammar() {
  static const Voice::Grammar grammar = read_grammar();
  return grammar;
}

bool is_grammar_symbol(std::string_view word) { return word.front() >= 'A' && word.front() <= 'Z'; }

}  // namespace

Voice::Voice() : grammar_(english_grammar()) {}

Voice::Voice(const Person& person) : Voice() {
  for (const Trait& trait : language_habits) habits_[trait.name] = person.course(trait);
  for (double& value : habits_["common_words"]) value *= std::exp(-0.03 * (person.education_years - 14));
  Random random = person.random.fork("favourites");
  for (auto& [symbol, rules] : grammar_) {
    for (Rule& rule : rules) {
      rule.weight *= log_normal(random, 0.2);
      // A few swaps give each person favourites of their own.
      for (std::size_t i = 0; i < rule.choices.size(); ++i) {
        if (random.chance(0.15)) std::swap(rule.choices[i], rule.choices[random.below(rule.choices.size())]);
      }
    }
  }
}

double Voice::strength(std::string_view habit, int day) const {
  const auto found = habits_.find(habit);
  return found == habits_.end() ? 1 : found->second[day];
}

void Voice::expand(std::string_view symbol, int day, Random& random, Words& words) const {
  const Rule* chosen = nullptr;
  double total = 0;
  for (const Rule& rule : grammar_.at(symbol)) {
    const double weight = rule.weight * strength(rule.habit, day);
    total += weight;
    if (!chosen || random.chance(weight / total)) chosen = &rule;
  }
  // A power of a uniform number gives the long tail of word frequencies.
  const double rarity = std::pow(random.uniform(), 2.5 * strength("common_words", day));
  const std::size_t count = chosen->choices.size();
  for (const std::string_view word : chosen->choices[std::min(static_cast<std::size_t>(rarity * count), count - 1)]) {
    if (is_grammar_symbol(word)) {
      expand(word, day, random, words);
    } else {
      words.push_back(word);
    }
  }
}

Words Voice::say(std::string_view symbol, int day, Random& random) const {
  Words words;
  expand(symbol, day, random, words);
  return words;
}

std::vector<Words> Voice::passage(double words, int day, Random& random) const {
  std::vector<Words> sentences;
  while (words > 0) words -= sentences.emplace_back(say("SENTENCE", day, random)).size();
  return sentences;
}

}  // namespace inkling::simulated
