#include "inkling/text/syntax/tagger.hpp"

namespace inkling::text {
namespace {

constexpr int doubtful_tag_lead = 100;

void add_spelling_features(const Word& word, bool first, int style, Features& f) {
  f.add();
  f.add(word.form);
  f.add(word.form, word.casing, first);
  for (const Hash suffix : word.suffixes) f.add(suffix);
  for (const Hash prefix : word.prefixes) f.add(prefix);
  f.add(word.suffixes[1], word.casing, word.usage.frequency);
  f.add(word.suffixes[2], word.usage.parts_of_speech);
  f.add(word.shape);
  f.add(word.casing, first, style, word.usage.frequency);
  f.add(word.casing, first, style, word.usage.capitalised);
  f.add(word.casing, first, style, word.usage.parts_of_speech);
  f.add(word.usage.parts_of_speech);
  f.add(word.usage.tag, word.usage.frequency);
  f.add(word.stem);
}

Features tag_features(std::span<const Word> words, std::ptrdiff_t at, int style, const Word& last_verb) {
  const Word& l2 = word_at(words, at - 2);
  const Word& l1 = word_at(words, at - 1);
  const Word& word = words[at];
  const Word& r1 = word_at(words, at + 1);
  const Word& r2 = word_at(words, at + 2);
  const Hash options = word.usage.parts_of_speech;
  Features f;
  add_spelling_features(word, at == 0, style, f);
  f.add(l1.tag);
  f.add(l1.tag, l2.tag);
  f.add(l1.tag, word.form);
  f.add(l1.tag, options);
  f.add(l1.tag, word.suffixes[1]);
  f.add(l1.tag, r1.usage.tag);
  f.add(l1.upos, options, r1.usage.upos);
  f.add(l1.upos, l1.casing, word.casing, r1.casing, style);
  f.add(l1.form);
  f.add(l1.form, word.form);
  f.add(l1.form, options);
  f.add(l1.suffixes[2]);
  f.add(l2.form);
  f.add(r1.form);
  f.add(r1.form, word.form);
  f.add(r1.form, options);
  f.add(r1.suffixes[1]);
  f.add(r1.usage.parts_of_speech);
  f.add(r1.usage.parts_of_speech, options);
  f.add(r1.usage.tag, word.form);
  f.add(r1.usage.tag, r2.usage.tag);
  f.add(r1.usage.upos, r2.usage.upos, word.form);
  f.add(r1.usage.capitalised, r1.usage.upos, r1.casing, word.casing);
  f.add(r2.form);
  f.add(l1.shape, word.shape, r1.shape);
  f.add(l1.space_after, word.shape, word.space_after);
  f.add(last_verb.tag, word.usage.tag);
  f.add(last_verb.form, word.usage.tag);
  return f;
}

void add_tree_features(std::span<const Word> words, const Tree& tree, int at, Features& f) {
  const Word& word = words[at];
  const Word& r1 = word_at(words, at + 1);
  const int head_at = tree.heads[at];
  const Word& head = word_at(words, head_at);
  const bool before = at < head_at;
  const auto child_tags = [&](int parent) {
    Hash tags = 0;
    for (const int child : tree.first_children(parent))
      if (child != at) tags |= Hash{upos_bit(words[child].upos)} << (child < parent ? 32U : 0U);
    return tags;
  };
  f.add(word.tag);
  f.add(word.tag, word.rival_tag);
  f.add(r1.tag, word.tag);
  f.add(r1.tag, word_at(words, at + 2).tag, word.usage.parts_of_speech);
  f.add(head.tag, before, word.tag);
  f.add(head.tag, before, word.form);
  f.add(head.form, before, word.upos);
  f.add(head.form, word.form);
  f.add(head.upos, head.casing, word.casing, word.upos);
  f.add(head.upos, head_at < 0 ? 0 : distance_band(head_at - at), word.usage.parts_of_speech);
  f.add(child_tags(at), word.usage.parts_of_speech);
  f.add(tree.children[at].empty(), word.form);
  f.add(child_tags(head_at), before, word.upos);
  for (const int child : tree.first_children(at)) {
    f.add_to_group(Features::capacity, marker_of(words[child]), child < at);
    f.add_to_group(Features::capacity + 1, words[child].tag, child < at, word.form);
  }
}

void choose_tags(std::span<Word> words, const Tree* tree, const Tagset& tagset, const Decide& decide) {
  const int style = capital_style(words);
  int last_verb = -1;
  for (int at = 0; at < std::ssize(words); ++at) {
    Features features = tag_features(words, at, style, word_at(words, last_verb));
    if (tree) add_tree_features(words, *tree, at, features);
    const Upos evident = words[at].evident_upos;
    const Choice choice =
        evident == Upos::none ? decide(features, at) : Choice{static_cast<int>(evident), static_cast<int>(evident)};
    words[at].tag = choice.best;
    words[at].rival_tag = choice.lead < doubtful_tag_lead ? choice.second : choice.best;
    words[at].upos = tagset.upos_of(choice.best);
    if (words[at].upos == Upos::verb || words[at].upos == Upos::aux) last_verb = at;
  }
}

}  // namespace

void tag_words(std::span<Word> words, const Tagset& tagset, const Decide& decide) {
  choose_tags(words, nullptr, tagset, decide);
}

void revise_tags(std::span<Word> words, const Tree& tree, const Tagset& tagset, const Decide& decide) {
  choose_tags(words, &tree, tagset, decide);
}

}  // namespace inkling::text
