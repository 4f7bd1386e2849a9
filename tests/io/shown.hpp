#pragma once

#include <string>

#include <fmt/ranges.h>

#include "inkling/io/table.hpp"

namespace inkling::testing {

/// "id|age/007|71".
inline std::string shown(const Table& table) {
  std::string text = fmt::format("{}", fmt::join(table.header(), "|"));
  for (std::size_t row = 0; row < table.rows(); ++row)
    for (std::size_t column = 0; column < table.header().size(); ++column)
      text.append(column == 0 ? "/" : "|").append(table.cell(row, column));
  return text;
}

}  // namespace inkling::testing
