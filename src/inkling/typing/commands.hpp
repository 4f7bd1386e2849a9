#pragma once

#include <span>

#include "inkling/typing/session.hpp"

namespace inkling {

/// Changes the category of keys that did not write what they are named after: shortcuts, a Backspace that deletes a
/// word, and the key after a dead key. The presses are in time order.
void read_commands(std::span<Press> presses);

}  // namespace inkling
