#include "inkling/text/syntax/contractions.hpp"

#include <algorithm>
#include <ranges>

#include "inkling/text/syntax/spelling.hpp"

namespace inkling::text {
namespace {

constexpr std::size_t max_ending_characters = 8;

using ContractionCounts = std::map<std::string, std::map<std::vector<std::string>, int>>;

/// Gives the words the token's own letter case and apostrophes, where they are part of it.
void respell_words(std::span<std::string> words, std::string_view token) {
  for (std::string& word : std::views::reverse(words)) {
    const std::string_view written = last_characters(token, count_characters(word));
    if (plain_spelling(written) != plain_spelling(word)) break;
    word = written;
    token.remove_suffix(written.size());
  }
}

Features contraction_features(std::span<const Token> tokens, std::size_t at, std::span<const std::string> words) {
  const std::string before = at > 0 ? plain_spelling(tokens[at - 1].form) : "";
  const std::string after = at + 1 < tokens.size() ? plain_spelling(tokens[at + 1].form) : "";
  const Hash token = hash_text(plain_spelling(tokens[at].form));
  const Hash last_word = hash_text(plain_spelling(words.back()));
  Features f;
  f.add(is_alphabetic(tokens[at].form));
  f.add(token);
  f.add(hash_text(tokens[at].form));
  f.add(last_word, is_alphabetic(tokens[at].form));
  f.add(last_word, hash_text(plain_spelling(last_characters(words.front(), 1))));
  f.add(token, hash_text(before));
  f.add(token, hash_text(after));
  f.add(token, hash_text(last_characters(after, 1)));
  f.add(token, hash_text(last_characters(after, 3)));
  return f;
}

}  // namespace

Contractions Contractions::learn(std::span<const Sentence> treebank) {
  ContractionCounts wholes;
  ContractionCounts endings;
  for (const Sentence& sentence : treebank) {
    for (std::size_t i = 0; i < sentence.tokens.size(); ++i) {
      if (sentence.tokens[i].multiword_size < 2) continue;
      std::vector<std::string> words;
      for (const Token& word : std::span(sentence.tokens).subspan(i, sentence.tokens[i].multiword_size))
        words.push_back(lower_case(word.form));
      const std::string token = plain_spelling(sentence.tokens[i].multiword);
      const std::string first = plain_spelling(words.front());
      const std::string ending = token.starts_with(first) ? token.substr(first.size()) : "";
      if (is_alphabetic(ending) || count_characters(ending) > max_ending_characters) {
        ++wholes[token][words];
      } else {
        ++endings[ending][{words.begin() + 1, words.end()}];
      }
    }
  }
  const auto commonest = [](const ContractionCounts& counts) {
    Table table;
    for (const auto& [token, readings] : counts)
      table[token] = std::ranges::max_element(readings, {}, [](const auto& reading) { return reading.second; })->first;
    return table;
  };
  Contractions contractions;
  contractions.wholes_ = commonest(wholes);
  contractions.endings_ = commonest(endings);
  return contractions;
}

std::vector<std::string> Contractions::words_of(std::string_view token) const {
  if (const auto whole = wholes_.find(plain_spelling(token)); whole != wholes_.end()) {
    std::vector<std::string> words = whole->second;
    respell_words(words, token);
    if (starts_with_capital(token)) words.front() = capitalised(words.front());
    return words;
  }
  if (is_alphabetic(token)) return {};
  for (std::size_t length = max_ending_characters; length > 0; --length) {
    const std::string_view written = last_characters(token, length);
    if (written.size() == token.size()) continue;
    const auto ending = endings_.find(plain_spelling(written));
    if (ending == endings_.end()) continue;
    std::vector<std::string> words = ending->second;
    respell_words(words, token);
    words.emplace(words.begin(), token.substr(0, token.size() - written.size()));
    return words;
  }
  return {};
}

std::vector<Token> Contractions::expand(std::span<const Token> tokens, const Decide& decide) const {
  std::vector<Token> expanded;
  expanded.reserve(tokens.size());
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::vector<std::string> words = words_of(tokens[i].form);
    if (words.empty() || decide(contraction_features(tokens, i, words), i).best == 0) {
      expanded.push_back(tokens[i]);
      continue;
    }
    for (const std::string& word : words) expanded.push_back({.form = word, .space_after = tokens[i].space_after});
    Token& first = expanded[expanded.size() - words.size()];
    first.multiword = tokens[i].form;
    first.multiword_size = static_cast<int>(words.size());
  }
  return expanded;
}

void Contractions::write(ByteWriter& writer) const {
  for (const Table* table : {&wholes_, &endings_}) {
    writer.number(table->size());
    for (const auto& [token, words] : *table) {
      writer.text(token);
      writer.number(words.size());
      for (const std::string& word : words) writer.text(word);
    }
  }
}

Contractions Contractions::read(ByteReader& reader) {
  Contractions contractions;
  for (Table* table : {&contractions.wholes_, &contractions.endings_}) {
    for (std::size_t left = reader.count(); left > 0; --left) {
      std::vector<std::string>& words = (*table)[reader.text()];
      words.resize(reader.count());
      reader.require(!words.empty());
      for (std::string& word : words) word = reader.text();
    }
  }
  return contractions;
}

}  // namespace inkling::text
