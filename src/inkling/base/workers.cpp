#include "inkling/base/workers.hpp"

#include <fmt/format.h>

#include "inkling/base/error.hpp"

namespace inkling {

void require_same_release(std::string_view version) {
  if (version == INKLING_VERSION) return;
  throw UsageError(
      fmt::format("a worker has Inkling {}, and the caller {}. Install the same on all.", INKLING_VERSION, version));
}

}  // namespace inkling
