#pragma once

#include <string>
#include <vector>

#include "inkling/dataset/modality.hpp"
#include "inkling/text/speakers.hpp"
#include "inkling/text/transcript.hpp"

namespace inkling::text {

/// The file's text, with every line ending as \n. An empty or binary file is a DataError. Lines with a bad byte are
/// counted, and left for the reader to pass over.
std::string read_text_file(const File& file, const Source& source, Quality& quality);

/// The last step of every reader: settles the language, keeps the participant's turns, and marks fillers and
/// sentences. `transcript.language` is what the file says of itself, which the source's language overrides.
std::vector<Recording> record_transcript(Transcript transcript, const File& file, const Source& source,
                                         Quality& quality, const Cast& cast = {});

}  // namespace inkling::text
