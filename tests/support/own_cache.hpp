#pragma once

#include <cstdlib>
#include <vector>

#include "support/testing.hpp"

namespace inkling::testing {

/// Gives the test a cache of its own, which starts empty.
class OwnCache {
 public:
  OwnCache() { setenv("INKLING_CACHE", folder().c_str(), 1); }
  OwnCache(const OwnCache&) = delete;
  OwnCache& operator=(const OwnCache&) = delete;
  ~OwnCache() { setenv("INKLING_CACHE", "off", 1); }

  std::filesystem::path folder() const { return scratch_.path() / "caches" / "inkling"; }

  std::vector<std::filesystem::path> entries() const {
    std::error_code absent;
    return {std::filesystem::directory_iterator(folder(), absent), {}};
  }

  /// Of the only entry. Storing draws a new nonce, so these bytes stay the same only while it is found and used.
  std::string sealed_bytes() const { return entries().size() == 1 ? contents(entries().front()) : "(not one entry)"; }

 private:
  Scratch scratch_;
};

}  // namespace inkling::testing
