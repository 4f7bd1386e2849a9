#pragma once

#include <span>
#include <string>

namespace inkling::text {

/// The language with word lists that fits these words clearly better than every other; empty if there is none.
std::string likely_language(std::span<const std::string> words);

/// Whether these words are running text, and enough of it to tell, in a language that has no word lists.
bool is_unlisted_language(std::span<const std::string> words);

}  // namespace inkling::text
