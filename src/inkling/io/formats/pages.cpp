#include "inkling/io/formats/pages.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include "inkling/io/workbook.hpp"

namespace inkling {
namespace {

std::vector<Page> zipped_pages(const File& file) {
  for (const File& part : list_archive(file))
    if (part.path() == file.path() / "content.xml") return ods_pages(part, file.name());
  const auto workbook = std::make_shared<const Workbook>(file);
  std::vector<Page> pages;
  for (const Workbook::Sheet& sheet : workbook->sheets())
    pages.push_back({sheet.name, sheet.hidden, [workbook, sheet] { return workbook->read(sheet); }});
  return pages;
}

}  // namespace

std::optional<std::vector<Page>> pages_of(const File& file, const std::string& encoding) {
  std::array<char, 4> first_bytes{};
  const std::string_view signature(first_bytes.data(), file.open()(first_bytes));
  if (signature == "PK\x03\x04") return zipped_pages(file);
  // Excel 2 to 4 wrote their records bare.
  if (signature == "\xD0\xCF\x11\xE0" ||
      (file.extension() == ".xls" && signature.starts_with('\t') && signature.ends_with('\0')))
    return xls_pages(file);
  if (auto page = statistics_page(file, encoding)) return std::vector{std::move(*page)};
  return std::nullopt;
}

bool is_binary_table(const File& file) {
  constexpr std::array<std::string_view, 9> extensions{".xlsx", ".xlsm", ".xls",      ".ods", ".sav",
                                                       ".zsav", ".dta",  ".sas7bdat", ".xpt"};
  return std::ranges::count(extensions, file.extension()) > 0;
}

bool is_named_as_table(const File& file) {
  return file.extension() == ".csv" || file.extension() == ".tsv" || is_binary_table(file);
}

}  // namespace inkling
