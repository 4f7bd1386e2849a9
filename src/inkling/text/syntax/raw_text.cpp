#include "inkling/text/syntax/raw_text.hpp"

#include <algorithm>
#include <utility>

#include "inkling/text/syntax/spelling.hpp"

namespace inkling::text {

std::string raw_text(std::span<const Sentence> sentences) {
  std::string text;
  for (const Sentence& sentence : sentences) {
    if (sentence.starts_paragraph && !text.empty()) text += "\n\n";
    text += text_of(sentence);
    if (!sentence.tokens.empty() && sentence.tokens.back().space_after) text += ' ';
  }
  return text;
}

std::vector<Token> written_tokens(std::span<const Token> words) {
  std::vector<Token> tokens;
  for (std::size_t i = 0; i < words.size(); i += std::max(words[i].multiword_size, 1)) {
    tokens.push_back(words[i]);
    if (words[i].multiword_size > 0) tokens.back().form = words[i].multiword;
  }
  return tokens;
}

Sentence without_capitals(Sentence sentence) {
  for (Token& token : sentence.tokens) {
    token.form = lower_case(token.form);
    token.multiword = lower_case(token.multiword);
  }
  return sentence;
}

Sentence without_punctuation(const Sentence& sentence) {
  const std::vector<Token>& tokens = sentence.tokens;
  std::vector<bool> needed(tokens.size() + 1);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].head > 0) needed[tokens[i].head] = true;
    std::fill_n(needed.begin() + i + 1, tokens[i].multiword_size, true);
  }
  Sentence result{.starts_paragraph = sentence.starts_paragraph, .speaker = sentence.speaker};
  std::vector<int> new_position(tokens.size() + 1);
  std::size_t last_written = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].upos == Upos::punct && !needed[i + 1]) {
      for (Token& token : std::span(result.tokens).subspan(last_written)) token.space_after = true;
      continue;
    }
    if (result.tokens.empty() || result.tokens.size() >= last_written + result.tokens[last_written].multiword_size)
      last_written = result.tokens.size();
    result.tokens.push_back(tokens[i]);
    new_position[i + 1] = static_cast<int>(result.tokens.size());
  }
  for (Token& token : std::span(result.tokens).subspan(last_written)) token.space_after = true;
  for (Token& token : result.tokens)
    if (token.head > 0) token.head = new_position[token.head];
  return result;
}

std::vector<Sentence> as_transcript(std::span<const Sentence> sentences) {
  std::vector<Sentence> transcript;
  bool starts_paragraph = false;
  for (const Sentence& sentence : sentences) {
    starts_paragraph = starts_paragraph || sentence.starts_paragraph;
    Sentence bare = without_capitals(without_punctuation(sentence));
    if (bare.tokens.empty()) continue;
    bare.starts_paragraph = std::exchange(starts_paragraph, false);
    transcript.push_back(std::move(bare));
  }
  return transcript;
}

}  // namespace inkling::text
