#pragma once

#include "inkling/dataset/modality.hpp"

namespace inkling {

/// Written texts and transcripts: their formats and feature sets. Each recording holds a `language::Transcript`.
const Modality& language_modality();

}  // namespace inkling
