#include "inkling/text/syntax/lexicon.hpp"

#include <algorithm>
#include <map>

#include "inkling/text/syntax/spelling.hpp"

namespace inkling::text {
namespace {

struct UsageCounts {
  std::array<int, Tagset::max_size> tags{};
  int total = 0;
  int inside = 0;
  int capitalised_inside = 0;
};

/// 1, and 1 more for each bound that the value exceeds.
std::uint8_t usage_level(double value, std::initializer_list<double> bounds) {
  return 1 + std::ranges::count_if(bounds, [&](double bound) { return value > bound; });
}

Usage summarise_usage(const UsageCounts& counts, const Tagset& tagset) {
  std::array<int, upos_count> by_upos{};
  for (int tag = 0; tag < tagset.size(); ++tag) by_upos[static_cast<int>(tagset.upos_of(tag))] += counts.tags[tag];
  Usage usage;
  for (unsigned upos = 0; upos < upos_count; ++upos)
    if (by_upos[upos] * 30 > counts.total) usage.parts_of_speech |= 1U << upos;
  usage.tag = 1 + (std::ranges::max_element(counts.tags) - counts.tags.begin());
  usage.upos = 1 + (std::ranges::max_element(by_upos) - by_upos.begin());
  usage.frequency = usage_level(counts.total, {1, 4, 20});
  if (counts.inside > 0)
    usage.capitalised = usage_level(1.0 * counts.capitalised_inside / counts.inside, {0.02, 0.3, 0.8});
  usage.opens = usage_level((counts.total - counts.inside) / (counts.total + 3.0), {0.005, 0.05, 0.2, 0.45});
  return usage;
}

void describe_shape(std::string_view form, Word& word) {
  using enum CharacterKind;
  int lowers = 0;
  int uppers = 0;
  Hash last = 0;
  for (std::string_view rest = form; !rest.empty();) {
    const auto byte = static_cast<unsigned char>(rest.front());
    const CharacterKind kind = take_character(rest);
    if (kind == mark) continue;
    lowers += kind == lower ? 1 : 0;
    uppers += kind == upper ? 1 : 0;
    const Hash sign =
        kind >= punctuation && byte < 0x80 && byte != '\'' && byte != '"' ? byte : static_cast<Hash>(kind);
    if (sign != last) word.shape = hash_step(word.shape, sign);
    last = sign;
  }
  word.casing = lowers + uppers == 0 ? Casing::no_letters : Casing::lower;
  if (starts_with_capital(form)) word.casing = lowers == 0 && uppers > 1 ? Casing::upper : Casing::capitalised;
}

Upos evident_upos_of(std::string_view form) {
  using enum CharacterKind;
  Upos upos = Upos::none;
  while (!form.empty()) {
    const CharacterKind kind = take_character(form);
    if (kind == mark) continue;
    if (kind < opening) return Upos::none;
    if (upos != Upos::sym) upos = kind == symbol ? Upos::sym : Upos::punct;
  }
  return upos;
}

}  // namespace

int capital_style(std::span<const Word> words) {
  const auto capitals =
      std::ranges::count_if(words, [](const Word& word) { return word.casing >= Casing::capitalised; });
  if (capitals == 0) return 0;
  return capitals > std::ranges::count(words, Casing::lower, &Word::casing) ? 2 : 1;
}

Lexicon Lexicon::learn(std::span<const Sentence* const> sentences, const Tagset& tagset) {
  std::unordered_map<Hash, UsageCounts> counts;
  for (const Sentence* sentence : sentences) {
    bool inside = false;
    for (const Token& token : sentence->tokens) {
      UsageCounts& word = counts[hash_text(plain_spelling(token.form))];
      ++word.tags[tagset.tag_of(token)];
      ++word.total;
      word.inside += inside ? 1 : 0;
      word.capitalised_inside += inside && starts_with_capital(token.form) ? 1 : 0;
      inside = inside || token.upos != Upos::punct;
    }
  }
  Lexicon lexicon;
  for (const auto& [key, word] : counts) lexicon.usages_[key] = summarise_usage(word, tagset);
  return lexicon;
}

Usage Lexicon::usage_of(std::string_view spelling) const {
  const auto found = usages_.find(hash_text(spelling));
  return found == usages_.end() ? Usage() : found->second;
}

Hash Lexicon::stem_of(std::string_view spelling) const {
  for (std::size_t length = 1; length <= 4; ++length) {
    const std::string_view ending = last_characters(spelling, length);
    if (spelling.size() < ending.size() + 3) break;
    const Usage usage = usage_of(spelling.substr(0, spelling.size() - ending.size()));
    if (usage.frequency > 0) return hash_values(hash_text(ending), usage.upos);
  }
  return 0;
}

std::vector<Word> Lexicon::describe(std::span<const Token> tokens) const {
  std::vector<Word> words(tokens.size());
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    Word& word = words[i];
    const std::string spelling = plain_spelling(tokens[i].form);
    describe_shape(tokens[i].form, word);
    for (std::size_t n = 0; n < word.suffixes.size(); ++n)
      word.suffixes[n] = hash_text(last_characters(spelling, n + 1));
    for (std::size_t n = 0; n < word.prefixes.size(); ++n)
      word.prefixes[n] = hash_text(first_characters(spelling, n + 1));
    word.usage = usage_of(spelling);
    word.form = word.usage.frequency > 0 ? hash_text(spelling) : ~word.suffixes[1];
    word.stem = word.usage.frequency <= 2 ? stem_of(spelling) : 1;
    if (word.usage.frequency == 0) word.evident_upos = evident_upos_of(tokens[i].form);
    word.space_after = tokens[i].space_after;
  }
  return words;
}

void Lexicon::write(ByteWriter& writer) const {
  writer.number(usages_.size());
  for (const auto& [key, usage] : std::map(usages_.begin(), usages_.end())) {
    writer.number(key);
    writer.number(usage.parts_of_speech);
    for (const std::uint8_t value : {usage.tag, usage.upos, usage.frequency, usage.capitalised, usage.opens})
      writer.number(value);
  }
}

Lexicon Lexicon::read(ByteReader& reader) {
  Lexicon lexicon;
  for (std::size_t left = reader.count(); left > 0; --left) {
    Usage& usage = lexicon.usages_[reader.number()];
    usage.parts_of_speech = reader.number(1U << static_cast<unsigned>(upos_count));
    for (std::uint8_t* value : {&usage.tag, &usage.upos, &usage.frequency, &usage.capitalised, &usage.opens})
      *value = reader.number(Tagset::max_size);
  }
  return lexicon;
}

}  // namespace inkling::text
