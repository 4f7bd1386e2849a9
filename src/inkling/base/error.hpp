#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace inkling {

/// Where in the user's files something stands. Line 0 means the whole file.
struct Place {
  std::string file;
  std::size_t line = 0;
};

/// "sheet.csv, line 3".
std::string describe(const Place& place);

/// Bad data (exit status 1). The message gives the cause, then what to do.
class DataError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  DataError(const Place& place, std::string_view message);
};

/// A bad call (exit status 2).
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A sentence for an unknown name: "Did you mean 'x'?" when one of `known` is near, or else the choices.
std::string suggest(std::string_view unknown, std::span<const std::string> known);

}  // namespace inkling
