#include "inkling/scales/scale_table.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "inkling/base/missing.hpp"
#include "inkling/base/text.hpp"
#include "inkling/dataset/source_table.hpp"
#include "inkling/io/column_names.hpp"
#include "inkling/io/formats/pages.hpp"
#include "inkling/io/number.hpp"
#include "inkling/io/redcap.hpp"
#include "inkling/io/table.hpp"
#include "inkling/scales/modality.hpp"
#include "inkling/scales/subdomains.hpp"

namespace inkling {
namespace {

using ItemColumns = std::map<std::size_t, const ScaleItem*>;

ItemColumns item_columns(const Table& table, const ScaleBook& book, const Source& source) {
  std::vector<std::string> known{"participant", "visit", "date"};
  ItemColumns columns;
  for (const auto& [ours, theirs] : source.columns) {
    if (const ScaleItem* item = book.find(ours)) {
      columns[table.column(theirs)] = item;
    } else if (std::ranges::find(known, ours) == known.end()) {
      for (const ScaleItem& other : book.all_items()) known.push_back(other.name);
      source.options["columns"][ours].fail(fmt::format("no scale has an item '{}'. {}", ours, suggest(ours, known)));
    }
  }
  for (std::size_t column = 0; column < table.header().size(); ++column) {
    if (columns.contains(column)) continue;
    if (const ScaleItem* item = book.find_checked(table.header()[column], {table.file()})) columns[column] = item;
  }
  if (columns.empty()) {
    throw DataError({table.file()},
                    "no column is an item or a total of a known scale. Name them as in moca_memory and mmse_total, map "
                    "them with `columns`, or describe your own scales in a file that `scales` names.");
  }
  return columns;
}

/// Whose each row is, and of which visit.
std::vector<Origin> origins_of_rows(const Table& table, const Source& source) {
  const Settings named_id = source.options["id"];
  const auto id = named_id.present() ? table.column(named_id.text())
                                     : find_column(table, source,
                                                   {"participant", "id", "record_id", "participant_id", "subject",
                                                    "subject_id", "patient", "patient_id"});
  const auto visit = find_column(table, source, {"visit", "redcap_event_name", "event_name"});
  const auto visits = visit ? visits_in(table, *visit) : std::vector<std::string>();
  const auto date = find_column(table, source, {"date"});
  const auto times = date ? table.timestamps(*date, source.date_order) : std::vector<std::optional<Timestamp>>();

  std::vector<Origin> origins(table.rows());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (id && table.cell(row, *id).empty()) {
      throw DataError(table.place(row),
                      fmt::format("this row has no '{}'. Fill it in, or delete the row.", table.header()[*id]));
    }
    if (id) origins[row].participant = table.cell(row, *id);
    if (visit) origins[row].visit = visits[row];
    if (!date || table.blank(row, *date)) continue;
    if (!times[row]) {
      throw DataError(table.place(row), fmt::format("'{}' in '{}' is no date. Write it as 2026-03-25.",
                                                    table.cell(row, *date), table.header()[*date]));
    }
    origins[row].start = day_of(times[row]->local);
  }
  return origins;
}

/// The codes of `missing = [99]` or `missing = { moca_memory = [9] }`.
bool is_missing_code(const Settings& codes, const ScoreCell& cell) {
  const auto listed_in = [&](const Settings& list) {
    return std::ranges::any_of(list.texts(), [&](const std::string& code) {
      return fold(code) == fold(cell.text) || parse_number(code) == cell.number;
    });
  };
  if (!codes.json().is_object()) return listed_in(codes);
  return std::ranges::any_of(codes.keys(), [&](const std::string& name) {
    return column_key(name) == column_key(cell.column) && listed_in(codes[name]);
  });
}

bool is_scale_table(const File& file, std::string_view head, const Source& source) {
  // A study has said that the file holds scales, so the reader is the one to say what is wrong with it.
  if (source.in_study && is_named_as_table(file)) return true;
  static const std::vector<ScaleItem> built_in = load_scales().all_items();
  const ColumnNames names(file, head);
  return std::ranges::any_of(built_in, [&](const ScaleItem& item) { return names.has(item.name); });
}

std::vector<Recording> read_scale_table(const File& file, const Source& source, Quality&) {
  const ScaleBook book = load_scales(source.options["scales"], source.folder);
  TableOptions options;
  for (const ScaleItem& item : book.all_items()) options.expected.push_back(item.name);
  const Table table = read_source_table(file, source, options);
  const ItemColumns columns = item_columns(table, book, source);
  const std::vector<Origin> origins = origins_of_rows(table, source);

  // Rows of one visit merge, as REDCap has one for each form.
  std::map<std::tuple<std::string, std::string, std::optional<LocalTime>>, std::pair<Origin, ScaleRecord>> visits;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const Origin& origin = origins[row];
    for (const auto& [column, item] : columns) {
      if (table.blank(row, column)) continue;
      const ScoreCell cell{table.header()[column], table.cell(row, column), table.number(row, column).value_or(missing),
                           table.place(row)};
      if (is_missing_code(source.options["missing"], cell)) continue;
      const auto visit =
          visits
              .try_emplace({origin.participant, origin.visit, origin.visit.empty() ? origin.start : std::nullopt},
                           origin, ScaleRecord{.place = cell.place})
              .first;
      add_score(visit->second.second.stated, *item, cell);
    }
  }

  std::vector<Assessment> cohort;
  cohort.reserve(visits.size());
  for (const auto& [key, visit] : visits) {
    const auto& [origin, record] = visit;
    cohort.push_back({origin.participant, "", with_totals(book, record.stated, record.place)});
  }
  const std::vector<Subdomain> counted = counted_subdomains(book, cohort);
  std::vector<Recording> recordings;
  for (auto& [key, visit] : visits) {
    auto& [origin, record] = visit;
    record.subdomains = subdomain_scores(counted, cohort[recordings.size()].scores);
    recordings.push_back({.origin = origin, .amount = 1, .content = std::move(record)});
  }
  return recordings;
}

}  // namespace

Format scale_table_format() {
  return {"scale-table", "A row for each person or visit, with columns such as moca_memory and mmse_total",
          is_scale_table, read_scale_table};
}

}  // namespace inkling
