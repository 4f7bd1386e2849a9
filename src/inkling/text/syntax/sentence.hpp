#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inkling::text {

/// The universal parts of speech (universaldependencies.org/u/pos), and `none` where a file gives none.
enum class Upos : std::uint8_t {
  adj,
  adp,
  adv,
  aux,
  cconj,
  det,
  intj,
  noun,
  num,
  part,
  pron,
  propn,
  punct,
  sconj,
  sym,
  verb,
  x,
  none
};

inline constexpr int upos_count = static_cast<int>(Upos::none);

/// "NOUN"; "_" for `none`.
std::string_view name_of(Upos upos);
std::optional<Upos> parse_upos(std::string_view name);

/// A syntactic word.
struct Token {
  static constexpr int no_head = -1;

  std::string form;
  /// Empty where a file gives none, as is `relation`.
  std::string lemma;
  Upos upos = Upos::none;
  /// The governing word, counted from 1 as in CoNLL-U; 0 for the root.
  int head = no_head;
  /// With its subtype: "nsubj:pass".
  std::string relation;
  /// On the first word of a contraction (Portuguese "do" is "de" and "o"): its spelling, and how many words it holds.
  std::string multiword;
  int multiword_size = 0;
  /// The words of a contraction all carry the value of the whole.
  bool space_after = true;
  /// Morphology as a treebank gives it: "Case=Nom|Number=Sing". The parser learns from it, and predicts none.
  std::string features;

  bool operator==(const Token&) const = default;
};

struct Sentence {
  std::vector<Token> tokens;
  bool starts_paragraph = false;
  /// From a CoNLL-U comment `# speaker = ` or `# speaker_id = `.
  std::string speaker;

  bool operator==(const Sentence&) const = default;
};

/// "nsubj" for "nsubj:pass".
inline std::string_view universal_relation(std::string_view relation) { return relation.substr(0, relation.find(':')); }

/// The sentence as it was written.
std::string text_of(const Sentence& sentence);

/// Whether every word has a head and leads to the root.
bool has_tree(const Sentence& sentence);

}  // namespace inkling::text
