#include "inkling/io/decimal_mark.hpp"

#include "inkling/io/number.hpp"

namespace inkling {
namespace {

struct MarkEvidence {
  std::size_t points = 0;
  std::size_t commas = 0;
  std::size_t ambiguous = 0;
  std::size_t words = 0;

  DecimalMark mark() const {
    // A stray cell among very many settles nothing.
    if (points > 20 * commas) return DecimalMark::point;
    return commas > 20 * points ? DecimalMark::comma : DecimalMark::unsettled;
  }
};

MarkEvidence weigh_column(const Table& table, std::size_t column, char separator) {
  MarkEvidence evidence;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::string_view cell = table.cell(row, column);
    const auto [point, comma] = read_number(cell);
    if (point && comma) {
      if (*point == *comma) continue;
      ++evidence.ambiguous;
      if (separator == ';' && cell.find(',') != std::string_view::npos) ++evidence.commas;
    } else if (point) {
      ++evidence.points;
    } else if (comma) {
      ++evidence.commas;
    } else if (!table.blank(row, column)) {
      ++evidence.words;
    }
  }
  return evidence;
}

DecimalMark mark_when_point(const MarkEvidence& column, const MarkEvidence& file, char separator) {
  if (separator == 0 || (column.points > 0 && column.mark() != DecimalMark::comma)) return DecimalMark::point;
  if (separator == ';') return column.commas > 0 ? DecimalMark::comma : file.mark();
  if (column.commas * 20 > column.ambiguous) return DecimalMark::comma;
  // In a comma file, another column's "1,2" may be a list of ticked boxes.
  const bool commas_are_decimal = separator != ',' && file.mark() == DecimalMark::comma;
  return commas_are_decimal ? DecimalMark::comma : DecimalMark::point;
}

DecimalMark mark_when_comma(const MarkEvidence& column, const MarkEvidence& file, char separator) {
  if (separator == ';') return DecimalMark::comma;
  return column.points + column.commas > 0 ? column.mark() : file.mark();
}

}  // namespace

std::vector<ColumnMarks> settle_decimal_marks(const Table& table, char separator) {
  std::vector<MarkEvidence> columns;
  MarkEvidence file;
  for (std::size_t column = 0; column < table.header().size(); ++column) {
    const MarkEvidence& evidence = columns.emplace_back(weigh_column(table, column, separator));
    if (evidence.words > evidence.points + evidence.commas) continue;
    file.points += evidence.points;
    file.commas += evidence.commas;
  }
  std::vector<ColumnMarks> marks;
  marks.reserve(columns.size());
  for (const MarkEvidence& column : columns)
    marks.push_back(
        {mark_when_point(column, file, separator), mark_when_comma(column, file, separator), column.ambiguous});
  return marks;
}

}  // namespace inkling
