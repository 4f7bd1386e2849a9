#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace inkling {

/// Other processes, perhaps on other machines. Batches of work and their results travel as bytes.
struct Workers {
  /// The most batches to divide one piece of work into.
  std::size_t batches;
  /// Gives each batch's result, in order. It may be called from any thread.
  std::function<std::vector<std::string>(const std::vector<std::string>& batches)> run;
};

/// Throws unless a batch is from this release.
void require_same_release(std::string_view version);

}  // namespace inkling
