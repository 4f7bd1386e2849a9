#include "inkling/io/column_names.hpp"

#include <algorithm>

#include "inkling/base/text.hpp"
#include "inkling/io/lines.hpp"
#include "inkling/io/table.hpp"

namespace inkling {

ColumnNames::ColumnNames(const File& file, std::string_view head) {
  if (file.extension() == ".xlsx") {
    const Table table = read_table(file, {.log = true});
    for (const std::string& name : table.header()) keys_.insert(column_key(name));
    return;
  }
  if (trim(head).starts_with('<') || trim(head).starts_with('{') || trim(head).starts_with('[')) return;
  for_each_line(head, [&](std::string_view line, std::size_t number) {
    if (number > 20) return;
    std::string cells(line);
    std::ranges::replace_if(cells, [](char c) { return c == ';' || c == '\t' || c == '|'; }, ',');
    if (cells.find(',') == std::string::npos) return;
    for (const std::string_view cell : split(cells, ',')) keys_.insert(column_key(cell));
  });
}

bool ColumnNames::has(std::string_view name) const { return keys_.contains(column_key(name)); }

}  // namespace inkling
