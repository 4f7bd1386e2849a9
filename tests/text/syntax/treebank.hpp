#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/text/syntax/sentence.hpp"

namespace inkling::testing {

/// CoNLL-U from words written "form/lemma/UPOS/head/relation", with a + in front where no space follows.
/// "form=2" is a contraction of the next two words.
inline std::string conllu_from(std::string_view words) {
  std::string text;
  int id = 0;
  for (std::string_view word : split(words, ' ')) {
    const std::string_view misc = word.starts_with('+') ? "SpaceAfter=No" : "_";
    if (word.starts_with('+')) word.remove_prefix(1);
    if (const auto range = split(word, '='); range.size() == 2) {
      text += fmt::format("{}-{}\t{}\t_\t_\t_\t_\t_\t_\t_\t{}\n", id + 1, id + range[1][0] - '0', range[0], misc);
      continue;
    }
    std::vector<std::string_view> fields = split(word, '/');
    fields.resize(5, "_");
    text += fmt::format("{}\t{}\t{}\t{}\t_\t_\t{}\t{}\t_\t{}\n", ++id, fields[0], fields[1], fields[2], fields[3],
                        fields[4], misc);
  }
  return text + '\n';
}

/// "form/lemma/UPOS/head/relation" for each word.
inline std::string analysis_of(const text::Sentence& sentence) {
  std::string text;
  for (const text::Token& token : sentence.tokens)
    text += fmt::format("{}/{}/{}/{}/{} ", token.form, token.lemma, name_of(token.upos), token.head, token.relation);
  return std::string(trim(text));
}

/// A small regular language: "The dog chases the cats." and "The cat doesn't walk."
inline std::string toy_treebank() {
  const std::vector<std::string> nouns = {"dog", "cat", "bird", "farmer", "goat", "child", "horse", "baker"};
  const std::vector<std::string> verbs = {"chase", "like", "follow", "help", "call"};
  std::string text;
  for (std::size_t i = 0; i < 120; ++i) {
    const std::string& noun = nouns[i % nouns.size()];
    const std::string& verb = verbs[i % verbs.size()];
    // Objects that occur once teach what to do with an unknown word.
    const std::string object = i % 2 == 0 ? nouns[i / 3 % nouns.size()] : fmt::format("{}{}", verb, nouns[i / 15]);
    if (i % 4 == 0) text += "# newpar\n";
    text += conllu_from(
        i % 3 == 0 ? fmt::format("The/the/DET/2/det {0}/{0}/NOUN/5/nsubj doesn't=2 does/do/AUX/5/aux "
                                 "n't/not/PART/5/advmod +{1}/{1}/VERB/0/root ././PUNCT/5/punct",
                                 noun, verb)
                   : fmt::format("The/the/DET/2/det {0}/{0}/NOUN/3/nsubj {1}s/{1}/VERB/0/root the/the/DET/5/det "
                                 "+{2}s/{2}/NOUN/3/obj ././PUNCT/3/punct",
                                 noun, verb, object));
  }
  return text;
}

}  // namespace inkling::testing
