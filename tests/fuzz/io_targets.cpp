#include <ranges>

#include "fuzz/targets.hpp"
#include "inkling/base/error.hpp"
#include "inkling/io/column_names.hpp"
#include "inkling/io/number.hpp"
#include "inkling/io/table.hpp"
#include "inkling/io/time_zone.hpp"
#include "inkling/io/xml.hpp"
#include "io/statistics_file.hpp"
#include "io/zip.hpp"

namespace inkling::fuzz {
namespace {

void read_every_cell(const Table& table) {
  for (std::size_t column = 0; column < table.header().size(); ++column) {
    for (std::size_t row = 0; row < table.rows(); ++row)
      if (!table.blank(row, column)) table.number(row, column);
    table.timestamps(column, DateOrder::unknown);
  }
}

void read_delimited(std::string_view input) {
  const File file = File::in_memory("table.csv", std::string(input));
  ColumnNames(file, file.head()).has("id");
  read_every_cell(read_table(file, {.log = true, .quoting = input.size() % 4 != 0}));
  read_every_cell(read_table(file, {.expected = {"id", "age"}}));
}

/// The input holds the parts unpacked, since a changed byte in a zip only breaks its checksum.
void read_workbook(std::string_view input) {
  const File file = File::in_memory("table.xlsx", testing::zip_of(files_in(input), "compression=store"));
  read_every_cell(read_table(file, {.expected = {"id", "age"}}));
}

/// The first byte chooses the extension, by which two of the formats are known.
void read_binary_table(std::string_view input) {
  const std::string name = input.starts_with('\0') ? "table.sas7bdat" : "table.dta";
  read_every_cell(read_table(File::in_memory(name, std::string(input))));
}

std::vector<std::string> statistics_seeds() {
  return {testing::statistics_file(readstat_begin_writing_sav, "EDATE10", 1.4e10),
          testing::statistics_file(readstat_begin_writing_dta, "%td", 24'190),
          testing::statistics_file(readstat_begin_writing_sas7bdat, "YYMMDD", 24'190)};
}

std::vector<std::string> xls_seeds() { return {File::on_disk(INKLING_SOURCE "/tests/io/samples/people.xls").bytes()}; }

void read_date(std::string_view input) {
  static const TimeZone zone("Europe/Athens");
  read_number(input);
  is_ambiguous_date(input);
  for (const DateOrder order : {DateOrder::unknown, DateOrder::day_first, DateOrder::month_first})
    if (const auto time = parse_timestamp(input, order)) format_time(zone.to_local(zone.to_instant(*time)));
}

std::vector<std::string> date_seeds() {
  return {"2026-03-10",         "2026-03-10T09:00:00.123+02:00",
          "25/03/2026 9:05 PM", "3.4.26",
          "10 March 2026",      "Tue, Mar 10th, 2026 09:00:00 UTC",
          "20260310T090000Z",   "2026-03-10 09:00:00 -0500",
          "10-Mar-26",          "25 de marzo de 2026",
          "-1.234.567,5e3"};
}

void read_elements(std::string_view input) {
  std::string seen;
  const auto keep = [&](std::string_view text) { seen = text; };
  const auto start = [&](const XmlElement& element) {
    for (const auto& [name, value] : element.attributes) seen.assign(name).append(value);
  };
  read_xml(File::in_memory("data.xml", std::string(input)), {start, keep, keep});
}

void read_members(const File& zip) {
  const std::vector<File> members = list_archive(zip);
  // Backwards, which makes the reader start again for each.
  for (const File& member : std::views::reverse(members)) {
    member.head();
    if (member.extension() == ".zip")
      for (const File& inner : list_archive(member)) inner.bytes();
  }
}

std::vector<std::string> zip_seeds() {
  const std::string inner = testing::zip_of({{"b.txt", "inner"}}, "compression=store");
  return {testing::zip_of({{"logs/a.csv", "id,age\n1,70\n"}, {"../up.txt", std::string(300, 'a')}}),
          testing::zip_of({{"inner.zip", inner}, {"__MACOSX/._a", ""}}, "compression=store,zip64")};
}

}  // namespace

std::vector<Target> io_targets() {
  return {{"table", read_delimited},
          {"xlsx", read_workbook},
          {"ods", read_workbook},
          {"xls", read_binary_table, xls_seeds},
          {"statistics", read_binary_table, statistics_seeds},
          {"dates", read_date, date_seeds},
          {"xml", read_elements},
          {"zip", [](std::string_view input) { read_members(File::in_memory("data.zip", std::string(input))); },
           zip_seeds}};
}

}  // namespace inkling::fuzz
