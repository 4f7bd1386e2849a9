#include "inkling/text/syntax/labeller.hpp"

#include <algorithm>
#include <ranges>

namespace inkling::text {
namespace {

/// The preposition, conjunction or particle that introduces a word.
Hash introducer_of(std::span<const Word> words, const Tree& tree, int at) {
  for (const int child : tree.first_children(at)) {
    const Upos upos = words[child].upos;
    if (upos == Upos::adp || upos == Upos::sconj || upos == Upos::cconj || upos == Upos::part) return words[child].form;
  }
  return 0;
}

Features label_features(std::span<const Word> words, const Tree& tree, std::span<const int> labels, int at) {
  const int head_at = tree.heads[at];
  const Word& word = words[at];
  const Word& head = words[head_at];
  const Word& before = word_at(words, at - 1);
  const Word& after = word_at(words, at + 1);
  const bool side = at < head_at;
  const int distance = distance_band(head_at - at);
  const Hash pair = hash_values(1, word.upos, head.upos, side);
  const Hash introducer = introducer_of(words, tree, at);
  Hash child_labels = 0;
  for (const int child : tree.first_children(at)) child_labels |= Hash{1} << (labels[child] % 64U);
  Features f;
  f.add(side);
  f.add(pair);
  f.add(word.tag, side);
  f.add(word.form);
  f.add(word.form, side);
  f.add(word.form, head.upos, side);
  f.add(word.form, head.form);
  f.add(word.form, introducer);
  f.add(word.suffixes[1], word.upos, side);
  f.add(word.usage.parts_of_speech, head.upos, side);
  f.add(head.usage.parts_of_speech, word.upos, side);
  f.add(head.form, side);
  f.add(head.form, word.upos, side);
  f.add(head.form, introducer, word.upos);
  f.add(head.suffixes[1], pair);
  f.add(word.tag, head.tag, side);
  f.add(word.tag, distance);
  f.add(pair, distance);
  f.add(pair, introducer);
  f.add(pair, child_labels);
  f.add(pair, word.shape, head.shape);
  f.add(pair, word_at(words, tree.heads[head_at]).upos, tree.heads[head_at] < head_at);
  f.add(pair, marker_of(before));
  f.add(pair, marker_of(after));
  f.add(word.tag, before.upos, after.upos);
  f.add(pair, marker_of(word_at(words, head_at - 1)));
  f.add(pair, marker_of(word_at(words, head_at + 1)));
  constexpr Hash group = Features::capacity;
  for (const int child : tree.first_children(at)) {
    f.add_to_group(group, labels[child], head.upos, side);
    f.add_to_group(group + 1, marker_of(words[child]), child < at, word.upos, side);
  }
  for (const int sibling : tree.first_children(head_at)) {
    if (sibling == at) continue;
    const Hash place = hash_values(1, side, sibling < head_at, sibling < at);
    f.add_to_group(group + 2, place, word.upos, labels[sibling], words[sibling].upos);
    f.add_to_group(group + 3, place, word.upos, head.tag, marker_of(words[sibling]));
    if (is_function_word(word)) f.add_to_group(group + 4, place, word.form, words[sibling].tag);
  }
  return f;
}

}  // namespace

std::vector<int> label_tree(std::span<const Word> words, const Tree& tree, const Decide& decide) {
  std::vector<int> top_down;
  for (int at = 0; at < std::ssize(words); ++at)
    if (tree.heads[at] < 0) top_down.push_back(at);
  for (std::size_t i = 0; i < top_down.size(); ++i) {
    const std::vector<int>& children = tree.children[top_down[i]];
    top_down.insert(top_down.end(), children.begin(), children.end());
  }
  std::vector<int> labels(words.size(), -1);
  for (const int at : std::views::reverse(top_down))
    if (tree.heads[at] >= 0) labels[at] = decide(label_features(words, tree, labels, at), at).best;
  return labels;
}

}  // namespace inkling::text
