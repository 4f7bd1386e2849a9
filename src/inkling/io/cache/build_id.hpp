#pragma once

#include <string>

namespace inkling {

/// Differs between any two builds whose code or embedded files differ, and with the libraries that read text, times
/// and XML. Empty where the linker gave the program no id.
const std::string& build_id();

}  // namespace inkling
