#include "inkling/io/encoding.hpp"
#include "inkling/text/items.hpp"
#include "inkling/text/letters.hpp"
#include "inkling/text/readers/formats.hpp"
#include "inkling/text/readers/recording.hpp"
#include "inkling/text/syntax/conllu.hpp"

namespace inkling::text {
namespace {

/// Many tools write "do" and "n't" with nothing to say that they were one word.
std::string text_with_contractions(Sentence sentence) {
  for (std::size_t i = 1; i < sentence.tokens.size(); ++i) {
    const std::string key = word_key(sentence.tokens[i].form);
    if (key == "n't" || (key.starts_with('\'') && key.size() <= 3 && starts_with_small_letter(key.substr(1)))) {
      sentence.tokens[i - 1].space_after = false;
    }
  }
  return text_of(sentence);
}

std::vector<Recording> read_conllu_text(const File& file, const Source& source, Quality& quality) {
  Conllu conllu = read_conllu(read_text_file(file, source, quality));
  for (const auto& [reason, lines] : conllu.damaged) quality.drop(reason, lines);
  Transcript transcript{.style = Transcript::Style::parsed};
  for (Sentence& sentence : conllu.sentences) {
    const std::string text = text_with_contractions(sentence);
    if (has_bad_byte(text)) continue;
    transcript.turns.push_back({sentence.speaker, split_items(text)});
    transcript.turns.back().tree = std::move(sentence);
  }
  return record_transcript(std::move(transcript), file, source, quality);
}

}  // namespace

Format conllu_format() {
  return {"conllu", "CoNLL-U (.conllu): text that has been parsed already, in any language.",
          [](const File& file, std::string_view, const Source&) {
            return file.extension() == ".conllu" || file.extension() == ".conll";
          },
          read_conllu_text};
}

}  // namespace inkling::text
