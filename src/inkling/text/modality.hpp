#pragma once

#include "inkling/dataset/modality.hpp"

namespace inkling {

/// Written texts and transcripts: their formats and feature sets. Each recording holds a `text::Transcript`.
const Modality& text_modality();

/// The condition of texts in a language: "text in Greek" for "el". Saved models hold these words.
std::string text_condition(std::string_view code);

}  // namespace inkling
