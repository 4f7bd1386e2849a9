#include "inkling/language/trees.hpp"

#include <algorithm>

#include "inkling/language/sentence_ends.hpp"

namespace inkling::language {
namespace {

/// The sentence without its disfluencies, as the parser was trained to read it.
std::string fluent_text(const Utterance& utterance) {
  std::string text;
  const Item* last = nullptr;
  for (const Item* item : utterance) {
    // Where a disfluency was taken out, its space went with it.
    if (last && item != last + 1 && item->is_word() && !last->space_after) text += ' ';
    last = item;
    text += item->text;
    if (item->space_after) text += ' ';
  }
  std::ranges::replace(text, '_', ' ');
  return text;
}

std::vector<Sentence> parse_utterances(const Transcript& transcript, const Parser& parser) {
  std::vector<Sentence> trees;
  for (const Utterance& utterance : utterances_of(transcript)) {
    const std::string text = fluent_text(utterance);
    if (utterance.size() <= longest_unpunctuated_sentence) {
      trees.push_back(parser.parse_sentence(text));
    } else {
      std::ranges::move(parser.parse(text), std::back_inserter(trees));
    }
  }
  return trees;
}

}  // namespace

ParserChoice::ParserChoice(const Source& source) {
  const Settings path = source.options["parser"];
  if (path.present()) own_ = load_parser(File::on_disk(source.folder / path.text()));
}

const Parser* ParserChoice::for_text(const Transcript& transcript) const {
  return own_ ? &*own_ : built_in_parser(transcript.language);
}

bool has_own_trees(const Transcript& transcript) {
  return std::ranges::any_of(transcript.turns, [](const Turn& turn) {
    return std::ranges::any_of(turn.tree.tokens, [](const Token& token) { return token.upos != Upos::none; });
  });
}

std::span<const Sentence> trees_of(const Transcript& transcript, const ParserChoice& parsers) {
  std::vector<Sentence>& trees = transcript.parse->trees;
  std::call_once(transcript.parse->once, [&] {
    if (has_own_trees(transcript)) {
      for (const Turn& turn : transcript.turns) trees.push_back(turn.tree);
    } else if (const Parser* parser = parsers.for_text(transcript)) {
      trees = parse_utterances(transcript, *parser);
    }
  });
  return trees;
}

}  // namespace inkling::language
