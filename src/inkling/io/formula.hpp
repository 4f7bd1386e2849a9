#pragma once

#include <string_view>

namespace inkling {

/// Whether a cell is written with a guarding apostrophe. Apostrophes that it already has are looked past, so that
/// taking one off always gives the text back.
inline bool could_start_formula(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of("' ");
  return first != std::string_view::npos && std::string_view("=+-@\t\r").find(cell[first]) != std::string_view::npos;
}

}  // namespace inkling
