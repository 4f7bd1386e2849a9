#pragma once

#include "inkling/text/transcript.hpp"

namespace inkling::text {

/// A longer run of words with no stop is taken for several sentences.
inline constexpr std::size_t longest_unpunctuated_sentence = 60;

/// Whether the item is a full stop, a question mark or the like, in any script.
bool is_sentence_stop(const Item& item, std::string_view language);

/// Adds to the ends that the reader marked those that punctuation and changes of speaker show, and sets
/// `has_sentences`. For one speaker's turns.
void mark_sentence_ends(Transcript& transcript);

}  // namespace inkling::text
