#pragma once

#include <string_view>
#include <vector>

#include "inkling/dataset/modality.hpp"
#include "inkling/typing/keystroke.hpp"

namespace inkling {

inline constexpr std::string_view duplicate_reason = "duplicate";
inline constexpr std::string_view damaged_reason = "damaged line";

/// Holds lie strictly between 0 and this.
inline constexpr double hold_limit_ms = 5000;

/// Equal, or both missing.
inline bool same_time(double a, double b) { return a == b || (is_missing(a) && is_missing(b)); }

bool same_keystroke(const Keystroke& a, const Keystroke& b);

/// The last step of every reader. Settles the holds and notes the clock's tick; adds nothing if no keystroke is left.
void add_recording(Origin origin, Typing typing, Quality& quality, std::vector<Recording>& recordings);

/// For `Modality::combine`: drops what several files hold, and notes each recording's kind of keyboard.
std::vector<Recording> combine_typing(std::vector<Recording> recordings, const Source& source, Quality& quality);

/// From words such as "touch", "phone", "physical" and "laptop".
Keyboard keyboard_named(std::string_view name);

}  // namespace inkling
