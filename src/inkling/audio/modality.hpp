#pragma once

#include "inkling/dataset/modality.hpp"

namespace inkling {

/// Recordings of a voice. Each holds an `audio::Heard`.
const Modality& audio_modality();

/// Whether a recording is of a held vowel, and so of one voice.
bool holds_a_vowel(const File& file);

}  // namespace inkling
