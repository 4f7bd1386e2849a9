#pragma once

#include "inkling/io/time.hpp"

namespace inkling {

/// Whether any time zone that has this offset from UTC at `last` changed its clocks since `first`.
bool clocks_changed_somewhere(Instant first, Instant last, std::chrono::minutes offset);

}  // namespace inkling
