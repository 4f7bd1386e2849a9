#include "inkling/dataset/source_table.hpp"

namespace inkling {

Table read_source_table(const File& file, const Source& source, TableOptions options) {
  options.encoding = source.encoding;
  options.sheet = source.options["worksheet"].text_or("");
  for (const auto& [ours, theirs] : source.columns) options.expected.push_back(theirs);
  return read_table(file, options);
}

std::optional<std::size_t> find_column(const Table& table, const Source& source,
                                       const std::vector<std::string>& names) {
  if (const auto mapped = source.columns.find(names.front()); mapped != source.columns.end())
    return table.column(mapped->second);
  for (const std::string& name : names) {
    if (const auto column = table.find(name)) return column;
  }
  return std::nullopt;
}

}  // namespace inkling
