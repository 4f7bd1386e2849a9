#pragma once

#include <cstddef>
#include <string_view>

namespace inkling {

/// Calls `visit(line, number)` for each line, counted from 1. Lines end in LF, CRLF, or CR where there is no LF.
template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
  const char ending = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t end = text.find(ending);
    std::string_view line = text.substr(0, end);
    while (line.ends_with('\r')) line.remove_suffix(1);
    visit(line, number);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  }
}

}  // namespace inkling
