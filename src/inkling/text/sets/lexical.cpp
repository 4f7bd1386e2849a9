#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "inkling/base/missing.hpp"
#include "inkling/text/sets/sets.hpp"
#include "inkling/text/word_lists.hpp"

namespace inkling::text {
namespace {

constexpr std::size_t mattr_window = 50;
constexpr double mtld_threshold = 0.72;

/// A text as the numbers of its distinct words.
struct WordTypes {
  std::vector<std::size_t> sequence;
  std::vector<std::size_t> uses;
  double content_types = 0;
};

WordTypes number_word_types(const std::vector<std::string>& words, const WordSet& stopwords) {
  WordTypes types;
  std::unordered_map<std::string_view, std::size_t> numbers;
  for (const std::string& word : words) {
    const auto [entry, is_new] = numbers.emplace(word, numbers.size());
    if (is_new) types.uses.push_back(0);
    if (is_new && !stopwords.contains(word)) ++types.content_types;
    ++types.uses[entry->second];
    types.sequence.push_back(entry->second);
  }
  return types;
}

double moving_type_token_ratio(const WordTypes& types) {
  const std::vector<std::size_t>& sequence = types.sequence;
  if (sequence.size() < mattr_window) return missing;
  std::vector<int> in_window(types.uses.size());
  double distinct = 0;
  double sum = 0;
  for (std::size_t i = 0; i < sequence.size(); ++i) {
    if (in_window[sequence[i]]++ == 0) ++distinct;
    if (i >= mattr_window && --in_window[sequence[i - mattr_window]] == 0) --distinct;
    if (i + 1 >= mattr_window) sum += distinct;
  }
  return sum / mattr_window / (sequence.size() - mattr_window + 1);
}

double mtld_one_way(const std::vector<std::size_t>& sequence, std::size_t type_count) {
  std::vector<int> last_factor(type_count, -1);
  int factors = 0;
  double length = 0;
  double distinct = 0;
  for (const std::size_t type : sequence) {
    ++length;
    if (last_factor[type] != factors) ++distinct;
    last_factor[type] = factors;
    if (distinct / length > mtld_threshold) continue;
    ++factors;
    length = distinct = 0;
  }
  const double part = length == 0 ? 0 : (1 - distinct / length) / (1 - mtld_threshold);
  return ratio(sequence.size(), factors + part);
}

double mtld_both_ways(const WordTypes& types) {
  const std::vector<std::size_t> backward(types.sequence.rbegin(), types.sequence.rend());
  return (mtld_one_way(types.sequence, types.uses.size()) + mtld_one_way(backward, types.uses.size())) / 2;
}

std::vector<double> measure_lexical(const Transcript& transcript) {
  const WordSet& stopwords = lists_of(transcript).stopwords;
  const WordTypes types = number_word_types(words_of(transcript), stopwords);
  const double words = types.sequence.size();
  const double distinct = types.uses.size();
  const double used_once = std::ranges::count(types.uses, 1);
  return {words,
          ratio(distinct, words),
          words == 0 ? missing : std::pow(words, std::pow(distinct, -0.165)),
          ratio(100 * std::log(words), 1 - ratio(used_once, distinct)),
          transcript.has_sentences ? ratio(words, utterances_of(transcript).size()) : missing,
          stopwords.empty() ? missing : ratio(types.content_types, distinct),
          moving_type_token_ratio(types),
          mtld_both_ways(types)};
}

Measurer prepare_lexical(const Source& /*source*/) {
  const std::string paper = "Ntracha et al. 2020";
  return mean_over_texts(
      {length_dependent({"words", "words", "Words in a text (W), without fillers and retraced words.", paper, false}),
       length_dependent({"type_token_ratio", "ratio", "Distinct words (V) over W.", paper}),
       length_dependent({"brunet_index", "index", "W^(V^-0.165); lower is richer.", paper}),
       length_dependent({"honore_statistic", "index",
                         "100 ln W / (1 - V1/V), with V1 words used once; higher is richer. Empty if none repeats.",
                         paper}),
       {"words_per_sentence", "words", length_independent("W over the number of sentences."), paper},
       length_dependent({"content_ratio", "ratio", "Distinct words that are not stopwords, over V.", paper}),
       {"mattr", "ratio", length_independent("Mean type-token ratio of every run of 50 words. Empty under 50 words."),
        "Covington and McFall 2010"},
       {"mtld", "words",
        "Mean length of the runs over which the type-token ratio falls to 0.72, read both ways. Empty if no word "
        "repeats. Depends on text length under about 100 words.",
        "McCarthy and Jarvis 2010"}},
      measure_lexical);
}

}  // namespace

FeatureSet lexical_set() {
  return {"lexical", "Richness of vocabulary and length of sentences, in any language.", prepare_lexical};
}

}  // namespace inkling::text
