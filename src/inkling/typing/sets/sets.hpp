#pragma once

#include "inkling/dataset/modality.hpp"

namespace inkling {

FeatureSet adams2017_set();
FeatureSet composition_set();
FeatureSet keystroke_set();
FeatureSet precision_set();
FeatureSet sentence_set();
FeatureSet timing_set();
FeatureSet windows_set();

}  // namespace inkling
