#pragma once

#include "inkling/learn/step.hpp"

namespace inkling {

/// The usual wrong analysis, for showing what it does. Every step that is no model (imputing, scaling, projection,
/// selection, augmentation) is fitted once, on `everyone`, and only the models are fitted again in each fold.
StepPtr make_leaky_step(const Settings& step, const Settings& pipelines, const Dataset& everyone, Random random);

}  // namespace inkling
