#pragma once

#include <cstddef>

namespace inkling {

/// For a table of megabytes that is about to be filled, and then read at random. It is only advice to the system.
void prefer_large_pages(void* start, std::size_t bytes);

}  // namespace inkling
