#pragma once

#include <vector>

#include "inkling/typing/session.hpp"

namespace inkling {

/// A key going down or up, at `press.press_ms`.
struct KeyEvent {
  Press press;
  bool up = false;
};

/// Gives each `down` its `up`. A press that lost its release has a missing one.
std::vector<Press> pair_events(std::vector<KeyEvent> events, Quality& quality);

}  // namespace inkling
