#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "inkling/text/syntax/tree.hpp"

namespace inkling::text {

/// The arc-hybrid system (Kuhlmann et al. 2011): push the next word on the stack, or pop the stack's top and attach
/// it to the next word or to the word beneath it. A sentence of n words takes 2n - 1 moves, and leaves its root.
enum class Move : std::uint8_t { shift, attach_to_next, attach_to_previous };
inline constexpr int move_count = 3;

/// A word with the dependents that it has so far. Words are counted from 1 here, and 0 is none.
struct Subtree {
  struct Side {
    int outermost = 0;
    int second = 0;
    int count = 0;
    std::uint32_t parts_of_speech = 0;
  };
  int word = 0;
  /// The first word that it covers.
  int start = 0;
  Side left;
  Side right;
};

struct ParseState {
  Subtree top;
  Subtree next;
  /// The state whose `top` lies beneath this one's, and the state that this one came from.
  int beneath = 0;
  int previous = 0;
  Move move = Move::shift;
  std::int64_t score = 0;
};

/// The states reached in parsing one sentence, which share their stacks. State 0 is the start.
class ParseStates {
 public:
  explicit ParseStates(std::span<const Word> words);

  const ParseState& operator[](int state) const { return states_[state]; }
  int total_moves() const { return 2 * size_ - 1; }
  bool allows(int state, Move move) const;
  /// The head that an attaching move gives to the top of the stack.
  int head_by(int state, Move move) const;
  /// Returns the new state.
  int apply(int state, Move move, std::int64_t score);
  Tree tree_at(int state) const;
  Features features(int state) const;

 private:
  struct Cues {
    Hash form = 0;
    Hash marker = 0;
    Hash suffix = 0;
    int tag = Tagset::max_size;
    int rival_tag = Tagset::max_size;
    Upos upos = Upos::none;
    Casing casing = Casing::outside;
    bool space_after = true;
    /// Counts up to and including this word.
    int verbs = 0;
    int punctuation = 0;
    /// The first word after this one that cannot be part of a plain noun phrase, and the first verb's tag.
    Hash after_phrase = 0;
    int next_verb = 0;
  };

  void add_word_features(const ParseState& state, Features& f) const;
  void add_pair_features(const Subtree& left, const Subtree& right, Features& f) const;
  void add_context_features(const ParseState& state, Features& f) const;

  int size_;
  std::vector<Cues> cues_;
  std::vector<ParseState> states_;
};

}  // namespace inkling::text
