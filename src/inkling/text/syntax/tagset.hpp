#pragma once

#include <span>
#include <string>
#include <vector>

#include "inkling/text/syntax/bytes.hpp"
#include "inkling/text/syntax/sentence.hpp"

namespace inkling::text {

/// The tags that the tagger chooses from: each part of speech, and its commonest refinements by the morphology that
/// shapes a sentence, such as "VERB|VerbForm=Inf". A tag below `upos_count` is that plain part of speech.
class Tagset {
 public:
  static constexpr int max_size = 64;

  static Tagset learn(std::span<const Sentence> treebank);
  static Tagset read(ByteReader& reader);
  void write(ByteWriter& writer) const;

  int size() const { return upos_count + static_cast<int>(refined_.size()); }
  int tag_of(const Token& token) const;
  Upos upos_of(int tag) const { return tag < upos_count ? static_cast<Upos>(tag) : refined_[tag - upos_count].first; }

 private:
  using Refined = std::pair<Upos, std::string>;
  std::vector<Refined> refined_;
};

}  // namespace inkling::text
