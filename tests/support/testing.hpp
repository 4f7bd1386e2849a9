#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>

#include <gmock/gmock.h>

#include "inkling/base/error.hpp"
#include "support/scratch.hpp"

namespace inkling::testing {

inline std::string contents(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

/// A committed file under tests/.
inline std::filesystem::path fixture(std::string_view name) {
  return std::filesystem::path(INKLING_SOURCE) / "tests" / name;
}

/// A path under INKLING_DATA. Start the test with REQUIRE_PUBLIC_DATA().
inline std::filesystem::path public_data(std::string_view name) {
  const char* root = std::getenv("INKLING_DATA");
  return root ? std::filesystem::path(root) / name : std::filesystem::path();
}

#define REQUIRE_PUBLIC_DATA()                                        \
  if (!std::filesystem::exists(::inkling::testing::public_data(""))) \
  GTEST_SKIP() << "INKLING_DATA does not name a folder of public data"

/// The message of the `Error` that `action` throws, or a text that says that it threw none.
template <class Error = DataError, class Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

}  // namespace inkling::testing
