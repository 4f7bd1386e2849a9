/// The limits on input that several readers share. docs/limits.md lists them all.
#pragma once

#include <cstddef>

namespace inkling {

inline constexpr std::size_t max_whole_file_bytes = 2'000'000'000;
inline constexpr std::size_t max_json_bytes = 256'000'000;
inline constexpr std::size_t max_line_bytes = 16'000'000;
/// Copying or printing a much deeper value would overflow the stack.
inline constexpr std::size_t max_nesting = 200;
/// `Json` keeps its keys in order, and so takes quadratic time over their number.
inline constexpr std::size_t max_keys = 10'000;

}  // namespace inkling
