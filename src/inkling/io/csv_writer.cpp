#include "inkling/io/csv_writer.hpp"

#include <cmath>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "inkling/io/formula.hpp"

namespace inkling {

CsvWriter& CsvWriter::text(std::string_view cell) {
  if (std::exchange(row_started_, true)) csv_ += ',';
  // Other separators are quoted too: a spreadsheet set to split at them would start a new cell there.
  const bool quoted = cell.find_first_of(",;\t|\"\r\n") != std::string_view::npos;
  if (quoted) csv_ += '"';
  if (could_start_formula(cell)) csv_ += '\'';
  for (const char c : cell) csv_.append(c == '"' ? 2 : 1, c);
  if (quoted) csv_ += '"';
  return *this;
}

CsvWriter& CsvWriter::number(double cell) {
  if (std::exchange(row_started_, true)) csv_ += ',';
  if (std::isfinite(cell)) fmt::format_to(std::back_inserter(csv_), "{:.10g}", cell == 0 ? 0.0 : cell);
  return *this;
}

void CsvWriter::end_row() {
  csv_ += '\n';
  row_started_ = false;
}

}  // namespace inkling
