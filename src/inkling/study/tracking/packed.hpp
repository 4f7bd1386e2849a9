#pragma once

#include <string>

#include "inkling/stats/summary.hpp"

namespace inkling::tracking {

/// A power of ten that is too small to see on a chart of these values.
double drawing_step(Values values);

/// The values, in whole steps, as the text of Google's encoded polyline format with one coordinate. A day takes a
/// character or two, so years of a cohort make a small page. web/track/unpack.js reads it.
std::string packed(Values values, double step);

}  // namespace inkling::tracking
