#pragma once

#include <span>
#include <vector>

#include "inkling/typing/events.hpp"
#include "inkling/typing/formats/key_columns.hpp"

namespace inkling {

struct KeyRow {
  std::size_t row;
  KeyEvent event;
};

/// The rows that are keys or assists, in the file's order. A row that is both appears twice.
std::vector<KeyRow> read_key_rows(const Table& table, const KeyColumns& columns, Quality& quality);

/// Times in another unit than their column names, or rounded by a spreadsheet, are a DataError.
void check_key_times(const Table& table, const KeyColumns& columns, std::span<const KeyRow> rows);

/// The rows of each session, where a log without a `session` column starts its clock again.
std::vector<std::span<const KeyRow>> split_at_restarts(std::span<const KeyRow> rows);

}  // namespace inkling
