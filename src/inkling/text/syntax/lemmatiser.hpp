#pragma once

#include <array>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "inkling/text/syntax/features.hpp"
#include "inkling/text/syntax/tagset.hpp"

namespace inkling::text {

/// Looks a tagged word up, or else changes its ending as known words with that tag and ending change.
class Lemmatiser {
 public:
  static Lemmatiser learn(std::span<const Sentence> treebank, const Tagset& tagset);
  static Lemmatiser read(ByteReader& reader, const Tagset& tagset);
  void write(ByteWriter& writer) const;

  std::string lemma_of(std::string_view form, int tag, Upos upos) const;

 private:
  struct Entry {
    std::string form;
    std::string lemma;
    int tag = 0;
  };
  struct Rule {
    std::string remove;
    std::string append;
    int count = 0;
  };

  /// The entries come commonest first.
  void index(const Tagset& tagset);
  void add_rule(const Entry& entry);
  std::string guess(std::string_view form, int tag, Upos upos) const;

  std::vector<Entry> entries_;
  std::unordered_map<Hash, std::size_t> entry_by_key_;
  std::unordered_map<Hash, std::vector<Rule>> rules_by_ending_;
  std::unordered_set<Hash> lemmas_;
  /// By tag: how many more capitalised words keep their capital than lose it.
  std::array<int, Tagset::max_size> keeps_capital_{};
};

}  // namespace inkling::text
