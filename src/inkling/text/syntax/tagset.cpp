#include "inkling/text/syntax/tagset.hpp"

#include <algorithm>
#include <map>

#include "inkling/base/text.hpp"

namespace inkling::text {
namespace {

std::string shaping_features(const Token& token) {
  std::string kept;
  for (const std::string_view feature : split(token.features, '|')) {
    const std::string_view name = feature.substr(0, feature.find('='));
    if (name == "VerbForm" || name == "Tense" || name == "PronType" || name == "Case" || name == "Degree" ||
        (name == "Number" && token.upos == Upos::noun))
      kept += feature;
  }
  return kept;
}

}  // namespace

Tagset Tagset::learn(std::span<const Sentence> treebank) {
  constexpr int min_count = 20;
  std::map<Refined, int> counts;
  for (const Sentence& sentence : treebank)
    for (const Token& token : sentence.tokens) ++counts[{token.upos, shaping_features(token)}];
  Tagset tagset;
  for (const auto& [tag, count] : counts)
    if (count >= min_count && !tag.second.empty()) tagset.refined_.push_back(tag);
  std::ranges::stable_sort(tagset.refined_, {}, [&](const Refined& tag) { return -counts[tag]; });
  tagset.refined_.resize(std::min(tagset.size(), max_size) - upos_count);
  return tagset;
}

int Tagset::tag_of(const Token& token) const {
  const auto found = std::ranges::find(refined_, Refined(token.upos, shaping_features(token)));
  return found == refined_.end() ? static_cast<int>(token.upos)
                                 : upos_count + static_cast<int>(found - refined_.begin());
}

void Tagset::write(ByteWriter& writer) const {
  writer.number(refined_.size());
  for (const auto& [upos, features] : refined_) {
    writer.number(static_cast<int>(upos));
    writer.text(features);
  }
}

Tagset Tagset::read(ByteReader& reader) {
  Tagset tagset;
  tagset.refined_.resize(reader.number(max_size - upos_count));
  for (auto& [upos, features] : tagset.refined_) {
    upos = static_cast<Upos>(reader.number(upos_count - 1));
    features = reader.text();
  }
  return tagset;
}

}  // namespace inkling::text
