#include "inkling/text/syntax/sentence.hpp"

#include <algorithm>
#include <array>

namespace inkling::text {
namespace {

constexpr std::array<std::string_view, upos_count + 1> upos_names = {"ADJ",   "ADP",   "ADV", "AUX",  "CCONJ", "DET",
                                                                     "INTJ",  "NOUN",  "NUM", "PART", "PRON",  "PROPN",
                                                                     "PUNCT", "SCONJ", "SYM", "VERB", "X",     "_"};

}  // namespace

std::string_view name_of(Upos upos) { return upos_names[static_cast<std::size_t>(upos)]; }

std::optional<Upos> parse_upos(std::string_view name) {
  const auto index = std::ranges::find(upos_names, name) - upos_names.begin();
  if (index > upos_count) return std::nullopt;
  return static_cast<Upos>(index);
}

std::string text_of(const Sentence& sentence) {
  std::string text;
  for (std::size_t i = 0; i < sentence.tokens.size();) {
    const Token& token = sentence.tokens[i];
    text += token.multiword_size > 0 ? token.multiword : token.form;
    i += std::max(token.multiword_size, 1);
    if (token.space_after && i < sentence.tokens.size()) text += ' ';
  }
  return text;
}

bool has_tree(const Sentence& sentence) {
  const int size = static_cast<int>(sentence.tokens.size());
  // Each walk towards the root marks its path, and may stop at the path of an earlier one.
  std::vector<int> first_walk(size + 1);
  for (int walk = 1; walk <= size; ++walk) {
    int word = walk;
    while (word != 0 && first_walk[word] == 0) {
      first_walk[word] = walk;
      word = sentence.tokens[word - 1].head;
      if (word < 0 || word > size) return false;
    }
    if (first_walk[word] == walk) return false;
  }
  return size > 0;
}

}  // namespace inkling::text
