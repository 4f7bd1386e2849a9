#include <cstdio>
#include <memory>

#include <fmt/format.h>
#include <freexl.h>

#include "inkling/io/formats/pages.hpp"
#include "inkling/io/worksheet.hpp"

namespace inkling {
namespace {

/// FreeXL reads a formula as an empty cell and #N/A as 1, so their records are looked for ([MS-XLS] 2.4.127, 2.4.24).
bool has_formula_or_error(std::string_view bytes) {
  const auto word = [&](std::size_t at) {
    return static_cast<unsigned char>(bytes[at]) + 256U * static_cast<unsigned char>(bytes[at + 1]);
  };
  for (std::size_t at = 0; at + 27 < bytes.size(); ++at) {
    if (word(at) == 0x0006 && word(at + 6) < 256 && word(at + 24) > 0 && word(at + 2) == 22 + word(at + 24) &&
        word(at + 18) < 64)
      return true;
    if (word(at) == 0x0205 && word(at + 2) == 8 && word(at + 6) < 256 && bytes[at + 11] == 1) return true;
  }
  return false;
}

std::string text_of_xls_cell(const FreeXL_CellValue& cell) {
  if (cell.type == FREEXL_CELL_INT) return fmt::format("{}", cell.value.int_value);
  if (cell.type == FREEXL_CELL_DOUBLE) return fmt::format("{}", cell.value.double_value);
  const bool text = cell.type >= FREEXL_CELL_TEXT && cell.type <= FREEXL_CELL_TIME && cell.value.text_value;
  return text ? cell.value.text_value : "";
}

Grid active_xls_sheet(const void* book, const std::string& file) {
  unsigned rows = 0;
  unsigned short columns = 0;
  freexl_worksheet_dimensions(book, &rows, &columns);
  Worksheet sheet(file);
  for (unsigned row = 0; row < rows; ++row) {
    for (unsigned short column = 0; column < columns; ++column) {
      FreeXL_CellValue cell{};
      if (freexl_get_cell_value(book, row, column, &cell) == FREEXL_OK) sheet.set(column, text_of_xls_cell(cell));
    }
    sheet.end_row(row + 1);
  }
  return std::move(sheet).finish();
}

}  // namespace

std::vector<Page> xls_pages(const File& file) {
  const std::string bytes = file.bytes();
  if (has_formula_or_error(bytes)) {
    throw DataError({file.name()},
                    "This old Excel file (.xls) has formulas or error values, which Inkling reads only "
                    "in newer files. Save it as .xlsx.");
  }
  // FreeXL opens only a path. A file without a name leaves nothing of a participant's behind.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> copy(std::tmpfile(),
                                                             [](std::FILE* f) { return std::fclose(f); });
  if (!copy || std::fwrite(bytes.data(), 1, bytes.size(), copy.get()) != bytes.size() ||
      std::fseek(copy.get(), 0, SEEK_SET) != 0)
    throw DataError({file.name()}, "There is no room for a temporary copy of this file. Save it as .xlsx.");
  const void* handle = nullptr;
  const int status = freexl_open(fmt::format("/dev/fd/{}", fileno(copy.get())).c_str(), &handle);
  const std::unique_ptr<const void, int (*)(const void*)> book(handle, freexl_close);
  unsigned count = 0;
  unsigned password = 0;
  if (status != FREEXL_OK || freexl_get_info(handle, FREEXL_BIFF_PASSWORD, &password) != FREEXL_OK ||
      password == FREEXL_BIFF_OBFUSCATED || freexl_get_worksheets_count(handle, &count) != FREEXL_OK || count == 0) {
    throw DataError({file.name()},
                    "This is a workbook with a password, a damaged old Excel file (.xls), or another "
                    "Office file. Save the table as .xlsx or CSV, without a password.");
  }
  std::vector<Page> pages;
  for (unsigned index = 0; index < count; ++index) {
    const char* name = nullptr;
    freexl_get_worksheet_name(handle, index, &name);
    if (freexl_select_active_worksheet(handle, index) != FREEXL_OK) continue;
    pages.push_back({name ? name : "", false, [grid = active_xls_sheet(handle, file.name())] { return grid; }});
  }
  return pages;
}

}  // namespace inkling
