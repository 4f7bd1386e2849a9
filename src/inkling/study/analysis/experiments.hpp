#pragma once

#include "inkling/study/analysis/trial.hpp"
#include "inkling/study/model/saved_model.hpp"

namespace inkling {

/// The experiments' `saved` model, trained on everyone. `results` already holds their evaluation.
Profile train_profile(const Trial& trial, const Json& results);

}  // namespace inkling
