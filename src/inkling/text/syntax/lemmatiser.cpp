#include "inkling/text/syntax/lemmatiser.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "inkling/text/syntax/spelling.hpp"

namespace inkling::text {
namespace {

constexpr int max_lemma_ending = 6;

/// From the most exact to the least.
std::array<Hash, 3> lemma_keys(std::string_view form, int tag, Upos upos) {
  const bool has_digits = form.find_first_of("0123456789") != std::string_view::npos;
  const Hash plain = hash_text(has_digits ? lower_case(form) : plain_spelling(form));
  return {hash_values(hash_text(form), 1, tag), hash_values(plain, 2, tag), hash_values(plain, 3, upos)};
}

Hash lemma_ending_key(std::string_view lower, int length, int tag) {
  return hash_values(hash_text(last_characters(lower, length)), length, tag);
}

}  // namespace

Lemmatiser Lemmatiser::learn(std::span<const Sentence> treebank, const Tagset& tagset) {
  std::map<std::tuple<std::string, std::string, int>, int> counts;
  for (const Sentence& sentence : treebank)
    for (const Token& token : sentence.tokens)
      if (!token.lemma.empty()) ++counts[{token.form, token.lemma, tagset.tag_of(token)}];
  std::multimap<int, Entry, std::greater<>> by_count;
  for (const auto& [entry, count] : counts)
    by_count.emplace(count, Entry{std::get<0>(entry), std::get<1>(entry), std::get<2>(entry)});
  Lemmatiser lemmatiser;
  for (const auto& [count, entry] : by_count) lemmatiser.entries_.push_back(entry);
  lemmatiser.index(tagset);
  return lemmatiser;
}

void Lemmatiser::index(const Tagset& tagset) {
  entry_by_key_.reserve(3 * entries_.size());
  rules_by_ending_.reserve(3 * entries_.size());
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const Entry& entry = entries_[i];
    const Upos upos = tagset.upos_of(entry.tag);
    for (const Hash key : lemma_keys(entry.form, entry.tag, upos)) entry_by_key_.try_emplace(key, i);
    lemmas_.insert(hash_values(hash_text(lower_case(entry.lemma)), upos));
    if (starts_with_capital(entry.form)) keeps_capital_[entry.tag] += starts_with_capital(entry.lemma) ? 1 : -1;
    add_rule(entry);
  }
}

void Lemmatiser::add_rule(const Entry& entry) {
  const std::string form = lower_case(entry.form);
  const std::string lemma = lower_case(entry.lemma);
  int changed = 0;
  const auto stem_size = [&] { return form.size() - last_characters(form, changed).size(); };
  while (changed <= max_lemma_ending && !lemma.starts_with(std::string_view(form).substr(0, stem_size()))) ++changed;
  if (changed > max_lemma_ending || stem_size() == 0) return;
  const Rule rule{form.substr(stem_size()), lemma.substr(stem_size())};
  for (int length = changed; length <= max_lemma_ending; ++length) {
    std::vector<Rule>& rules = rules_by_ending_[lemma_ending_key(form, length, entry.tag)];
    auto same = std::ranges::find_if(
        rules, [&](const Rule& other) { return other.remove == rule.remove && other.append == rule.append; });
    if (same == rules.end()) same = rules.insert(same, rule);
    ++same->count;
    for (; same != rules.begin() && same->count > (same - 1)->count; --same) std::iter_swap(same, same - 1);
  }
}

std::string Lemmatiser::lemma_of(std::string_view form, int tag, Upos upos) const {
  for (const Hash key : lemma_keys(form, tag, upos))
    if (const auto found = entry_by_key_.find(key); found != entry_by_key_.end()) return entries_[found->second].lemma;
  std::string lemma = guess(lower_case(form), tag, upos);
  if (keeps_capital_[tag] < 0 || !starts_with_capital(form)) return lemma;
  return lemma == lower_case(form) ? std::string(form) : capitalised(lemma);
}

// The commonest rule of the longest known ending, unless another likely one gives a known lemma.
std::string Lemmatiser::guess(std::string_view form, int tag, Upos upos) const {
  std::string first;
  for (int length = max_lemma_ending; length >= 0; --length) {
    const auto rules = rules_by_ending_.find(lemma_ending_key(form, length, tag));
    if (rules == rules_by_ending_.end()) continue;
    for (const Rule& rule : rules->second) {
      if (rule.count * 20 < rules->second.front().count) break;
      if (form.size() <= rule.remove.size()) continue;
      std::string lemma = std::string(form.substr(0, form.size() - rule.remove.size())) + rule.append;
      if (upos != Upos::propn && lemmas_.contains(hash_values(hash_text(lemma), upos))) return lemma;
      if (first.empty()) first = std::move(lemma);
    }
  }
  return first.empty() ? std::string(form) : first;
}

void Lemmatiser::write(ByteWriter& writer) const {
  writer.number(entries_.size());
  for (const Entry& entry : entries_) {
    writer.text(entry.form);
    writer.text(entry.lemma == entry.form ? "" : entry.lemma);
    writer.number(entry.tag);
  }
}

Lemmatiser Lemmatiser::read(ByteReader& reader, const Tagset& tagset) {
  Lemmatiser lemmatiser;
  for (std::size_t left = reader.count(); left > 0; --left) {
    Entry entry{reader.text(), reader.text(), static_cast<int>(reader.number(tagset.size() - 1))};
    if (entry.lemma.empty()) entry.lemma = entry.form;
    lemmatiser.entries_.push_back(std::move(entry));
  }
  lemmatiser.index(tagset);
  return lemmatiser;
}

}  // namespace inkling::text
