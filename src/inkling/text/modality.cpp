#include "inkling/text/modality.hpp"

#include "inkling/text/readers/formats.hpp"
#include "inkling/text/sets/sets.hpp"

namespace inkling {

const Modality& text_modality() {
  using namespace text;
  static const Modality modality{
      .kind = "text",
      .unit = "word",
      .options = {{"speaker", "The participant's label in the transcripts, or a list of the labels that they go by."},
                  {"exclude_speakers", "Everyone else's labels, where the participant's differs from file to file."},
                  {"monologue", "True if timed transcripts without speaker labels hold the participant alone."},
                  {"dictionary", "A .dic file for the set `categories`, in place of Inkling's English dictionary."},
                  {"parser", "A file from `inkling train-parser`, in place of the built-in parser."}},
      .formats = {chat_format(), webvtt_format(), srt_format(), whisper_format(), conllu_format(), docx_format(),
                  plain_text_format()},
      .sets = {lexical_set(), grammar_set(), fluency_set(), categories_set(), words_set()}};
  return modality;
}

}  // namespace inkling
