#include "inkling/platform/memory.hpp"

#include <memory>

#include <sys/mman.h>

namespace inkling {

void prefer_large_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t large_page = 2 << 20;
  if (std::align(large_page, large_page, start, bytes)) madvise(start, bytes / large_page * large_page, MADV_HUGEPAGE);
#endif
}

}  // namespace inkling
