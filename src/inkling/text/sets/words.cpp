#include <map>

#include "inkling/text/sets/sets.hpp"

namespace inkling::text {
namespace {

Measures count_word_uses(std::span<const Recording> recordings) {
  std::map<std::string, double> uses;
  for (const Recording& recording : recordings) {
    for (std::string& word : words_of(recording.as<Transcript>())) ++uses[std::move(word)];
  }
  return {.tokens = {uses.begin(), uses.end()}};
}

}  // namespace

FeatureSet words_set() {
  return {"words", "How often each word is used, for tf-idf weights that are learned inside the folds; any language.",
          [](const Source&) { return Measurer{{}, count_word_uses}; }};
}

}  // namespace inkling::text
