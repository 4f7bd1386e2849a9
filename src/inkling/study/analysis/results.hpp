#pragma once

#include "inkling/study/analysis/sections.hpp"

namespace inkling {

/// results.json, but for its warnings. web/report/results.d.ts has its shape.
Json results_json(const Analysis& analysis, const Findings& findings);

}  // namespace inkling
