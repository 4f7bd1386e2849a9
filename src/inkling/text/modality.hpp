#pragma once

#include "inkling/dataset/modality.hpp"

namespace inkling {

/// Written texts and transcripts: their formats and feature sets. Each recording holds a `text::Transcript`.
const Modality& text_modality();

}  // namespace inkling
