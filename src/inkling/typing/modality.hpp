#pragma once

#include "inkling/dataset/modality.hpp"

namespace inkling {

/// Keystroke logs: their formats and feature sets. Each recording holds a `Typing` (typing/keystroke.hpp).
const Modality& typing_modality();

}  // namespace inkling
