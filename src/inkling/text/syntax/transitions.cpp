#include "inkling/text/syntax/transitions.hpp"

#include <algorithm>

namespace inkling::text {

ParseStates::ParseStates(std::span<const Word> words) : size_(static_cast<int>(words.size())), cues_(words.size() + 5) {
  using enum Upos;
  for (int i = 1; i < std::ssize(cues_); ++i) {
    const Word& word = word_at(words, i - 1);
    cues_[i] = {.form = word.form,
                .marker = marker_of(word),
                .suffix = word.suffixes[1],
                .tag = word.tag,
                .rival_tag = word.rival_tag,
                .upos = word.upos,
                .casing = word.casing,
                .space_after = word.space_after,
                .verbs = cues_[i - 1].verbs + (word.upos == verb || word.upos == aux ? 1 : 0),
                .punctuation = cues_[i - 1].punctuation + (word.upos == punct ? 1 : 0)};
  }
  const std::uint32_t phrase =
      upos_bit(det) | upos_bit(adj) | upos_bit(adv) | upos_bit(num) | upos_bit(noun) | upos_bit(propn) | upos_bit(pron);
  for (int i = size_ - 1; i > 0; --i) {
    const Cues& after = cues_[i + 1];
    cues_[i].after_phrase = upos_bit(after.upos) & phrase ? after.after_phrase : after.tag + 1;
    cues_[i].next_verb = after.upos == verb || after.upos == aux ? after.tag : after.next_verb;
  }
  states_.push_back({.next = {.word = 1, .start = 1}});
}

bool ParseStates::allows(int state, Move move) const {
  const ParseState& from = states_[state];
  if (move == Move::attach_to_previous) return states_[from.beneath].top.word != 0;
  return from.next.word <= size_ && (move == Move::shift || from.top.word != 0);
}

int ParseStates::head_by(int state, Move move) const {
  return move == Move::attach_to_next ? states_[state].next.word : states_[states_[state].beneath].top.word;
}

int ParseStates::apply(int state, Move move, std::int64_t score) {
  const ParseState& from = states_[state];
  ParseState to{.previous = state, .move = move, .score = score};
  if (move == Move::shift) {
    to.top = from.next;
    to.next = {.word = from.next.word + 1, .start = from.next.word + 1};
    to.beneath = state;
  } else {
    to.top = states_[from.beneath].top;
    to.next = from.next;
    to.beneath = states_[from.beneath].beneath;
    if (move == Move::attach_to_next) to.next.start = from.top.start;
    Subtree::Side& side = move == Move::attach_to_next ? to.next.left : to.top.right;
    side = {from.top.word, side.outermost, side.count + 1, side.parts_of_speech | upos_bit(cues_[from.top.word].upos)};
  }
  states_.push_back(to);
  return static_cast<int>(states_.size()) - 1;
}

Tree ParseStates::tree_at(int state) const {
  std::vector<int> heads(size_, -1);
  for (; state != 0; state = states_[state].previous) {
    const ParseState& to = states_[state];
    if (to.move != Move::shift) heads[states_[to.previous].top.word - 1] = head_by(to.previous, to.move) - 1;
  }
  return Tree(std::move(heads));
}

// After Zhang and Nivre (2011), with the tags and function words of dependents in place of their labels.
Features ParseStates::features(int state) const {
  const ParseState& now = states_[state];
  Features f;
  add_word_features(now, f);
  add_pair_features(now.top, now.next, f);
  add_pair_features(states_[now.beneath].top, now.top, f);
  add_context_features(now, f);
  return f;
}

void ParseStates::add_word_features(const ParseState& state, Features& f) const {
  for (const Subtree* subtree : {&states_[state.beneath].top, &state.top, &state.next}) {
    const Cues& word = cues_[subtree->word];
    f.add(word.form);
    f.add(word.form, word.tag);
    f.add(word.tag, word.rival_tag);
    f.add(word.form, subtree->left.count, subtree->right.count);
    f.add(word.tag, subtree->left.parts_of_speech);
    f.add(word.tag, cues_[subtree->left.outermost].marker, cues_[subtree->left.second].marker);
    if (subtree == &state.next) continue;
    f.add(word.tag, subtree->right.parts_of_speech);
    f.add(word.tag, cues_[subtree->right.outermost].marker, cues_[subtree->right.second].upos);
  }
}

void ParseStates::add_pair_features(const Subtree& left, const Subtree& right, Features& f) const {
  const Cues& a = cues_[left.word];
  const Cues& b = cues_[right.word];
  const Cues& before_b = cues_[std::max(right.word - 1, 0)];
  const Hash tags = hash_values(1, a.tag, b.tag);
  const Hash parts = hash_values(1, a.upos, b.upos);
  const Hash a_opener = cues_[left.left.outermost].marker;
  const Hash b_opener = cues_[right.left.outermost].marker;
  const int distance = left.word == 0 ? 0 : distance_band(right.word - left.word);
  f.add(tags);
  f.add(a.form, b.form);
  f.add(a.form, b.tag);
  f.add(a.tag, b.form);
  f.add(parts, a.rival_tag, b.rival_tag);
  f.add(parts, a.suffix, b.suffix);
  f.add(parts, a.casing, b.casing, a.space_after, distance == 1);
  f.add(tags, distance);
  f.add(a.form, distance);
  f.add(b.form, distance);
  f.add(parts, std::min(before_b.verbs - a.verbs, 2), std::min(before_b.punctuation - a.punctuation, 3));
  f.add(tags, a_opener);
  f.add(tags, b_opener);
  f.add(parts, a_opener, b_opener);
  f.add(a.form, b.upos, b_opener);
  f.add(a.upos, b.form, b_opener);
  f.add(a_opener, a.upos, b.form);
  f.add(parts, b_opener, cues_[right.left.second].marker);
  f.add(tags, cues_[left.right.outermost].tag);
  f.add(parts, cues_[left.right.outermost].upos, b_opener);
  f.add(parts, left.left.parts_of_speech);
  f.add(a.tag, b.upos, right.left.parts_of_speech);
  f.add(parts, cues_[left.word + 1].upos, before_b.upos);
  f.add(parts, cues_[std::max(left.word - 1, 0)].upos, cues_[right.word + 1].upos);
  f.add(parts, cues_[right.start].marker, cues_[std::max(right.start - 1, 0)].marker);
}

void ParseStates::add_context_features(const ParseState& state, Features& f) const {
  const ParseState& beneath = states_[state.beneath];
  const Cues& s0 = cues_[state.top.word];
  const Cues& s1 = cues_[beneath.top.word];
  const Cues& s2 = cues_[states_[beneath.beneath].top.word];
  const Cues& b0 = cues_[state.next.word];
  const Cues& b1 = cues_[state.next.word + 1];
  const Cues& b2 = cues_[state.next.word + 2];
  const Hash s0_opener = cues_[state.top.left.outermost].marker;
  f.add(b1.form);
  f.add(b2.form);
  f.add(b0.form, b1.form);
  f.add(b0.form, b1.tag, s0.upos);
  f.add(b0.tag, b1.tag, b2.tag);
  f.add(s0.tag, b0.tag, b1.tag);
  f.add(s0.form, b0.tag, b1.tag);
  f.add(s0.tag, b0.tag, b1.form);
  f.add(s0.upos, b0.upos, b1.upos, b2.upos);
  f.add(s1.tag, s0.tag, b0.tag);
  f.add(s1.tag, s0.form, b0.tag);
  f.add(s1.form, s0.upos, b0.upos);
  f.add(s1.upos, s0.upos, b0.form);
  f.add(s1.upos, s0.upos, b0.upos, b1.upos);
  f.add(s1.upos, s0.upos, s0_opener, b0.marker);
  f.add(s1.marker, s0.upos, b0.upos, cues_[state.next.left.outermost].marker);
  f.add(s2.tag, s1.tag, s0.tag);
  f.add(s2.marker, s1.upos, s0.upos, s0_opener);
  f.add(s2.upos, s1.upos, s0.upos, b0.upos);
  f.add(s0.upos, b0.marker, b0.after_phrase);
  f.add(s0.tag, b0.upos, b0.next_verb);
  f.add(s1.upos, s0.upos, s0_opener, b0.next_verb);
  f.add(s1.upos, s0.upos, b0.marker, cues_[size_].punctuation == b0.punctuation, b1.upos == Upos::none);
}

}  // namespace inkling::text
