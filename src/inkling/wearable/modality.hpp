#pragma once

#include "inkling/dataset/modality.hpp"

namespace inkling {

/// Watches, trackers and phones. After `combine`, each recording holds a `WearDay` (wearable/day.hpp).
const Modality& wearable_modality();

}  // namespace inkling
