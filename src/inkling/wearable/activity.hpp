#pragma once

#include "inkling/dataset/modality.hpp"

namespace inkling {

/// The seven daily measures of Hossain et al. 2021, each over all days, weekdays and weekend days.
Measurer prepare_basic_activity(const Source& source);

/// Those, then sleep, walking and the daily rhythm.
Measurer prepare_activity(const Source& source);

}  // namespace inkling
