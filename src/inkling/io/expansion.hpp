#pragma once

#include <span>

#include "inkling/io/file.hpp"

namespace inkling {

/// Refuses a zip whose members are too large for its size, before any is read.
void check_expansion(const File& archive, std::span<const File> members);

}  // namespace inkling
