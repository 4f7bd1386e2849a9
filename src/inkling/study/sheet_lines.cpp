#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/io/csv_writer.hpp"
#include "inkling/io/lines.hpp"
#include "inkling/io/table.hpp"
#include "inkling/study/modalities.hpp"
#include "inkling/study/sheet.hpp"
#include "inkling/study/usual_columns.hpp"

namespace inkling {
namespace {

/// One person's lines of `Key: value`, as a table of one row.
File key_values_as_table(const FoundFile& found, std::string_view encoding) {
  CsvWriter keys;
  CsvWriter values;
  for_each_line(found.file.text(encoding), [&](std::string_view line, std::size_t number) {
    if (trim(line).empty()) return;
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) {
      throw DataError({found.file.name(), number}, "this line has no colon. Write each line as `Key: value`.");
    }
    keys.text(trim(line.substr(0, colon)));
    values.text(trim(line.substr(colon + 1)));
  });
  keys.end_row();
  values.end_row();
  return File::in_memory(found.file.path(), keys.str() + values.str());
}

/// The column that a setting names, or else the first of the usual names that the table has.
std::optional<std::size_t> role_column(const Table& table, const Settings& setting,
                                       std::initializer_list<std::string_view> usual) {
  if (setting.present()) return table.column(setting.text());
  for (const std::string_view name : usual) {
    if (const auto found = table.find(name)) return found;
  }
  return std::nullopt;
}

/// The codes of `missing = [999]` or `missing = { age = [999] }`, and the names of `labels`, for one column.
struct ColumnCodes {
  std::set<std::string> absent;
  std::map<std::string, std::string> names;

  ColumnCodes(const Settings& settings, std::string_view column) {
    const auto for_column = [&](const Settings& table) {
      const std::vector<std::string> keys = table.keys();
      const auto found = std::ranges::find(keys, column_key(column), column_key);
      return found == keys.end() ? Settings() : table[*found];
    };
    const Settings codes = settings["missing"];
    for (const std::string& code : (codes.json().is_object() ? for_column(codes) : codes).texts()) {
      absent.insert(label_key(code));
    }
    const Settings labels = for_column(settings["labels"]);
    for (const std::string& code : labels.keys()) names[label_key(code)] = labels[code].text();
  }

  SheetCell apply(SheetCell cell) const {
    if (absent.empty() && names.empty()) return cell;
    const std::string key = is_missing(cell.number) ? label_key(cell.text) : fmt::format("{}", cell.number);
    if (absent.contains(key)) return {};
    const auto name = names.find(key);
    return name == names.end() ? cell : SheetCell{.text = name->second, .place = cell.place};
  }
};

class SheetBuilder {
 public:
  explicit SheetBuilder(const SheetLayout& layout) : layout_(layout), settings_(layout.settings) {}

  void add(const FoundFile& found) {
    const bool key_values = settings_["format"].choice({"table", "key_value"}) == "key_value";
    TableOptions options{.encoding = key_values ? "" : layout_.encoding, .sheet = settings_["worksheet"].text_or("")};
    options.expected = layout_.likely_columns;
    for (const char* role : {"id", "visit", "date"}) {
      if (settings_[role].present()) options.expected.push_back(settings_[role].text());
    }
    const Table table = read_table(key_values ? key_values_as_table(found, layout_.encoding) : found.file, options);

    const std::size_t first = sheet_.rows.size();
    const auto id = id_column(table, found.match.fields);
    for (std::size_t row = 0; row < table.rows(); ++row) {
      sheet_.places.push_back(key_values ? Place{table.file()} : table.place(row));
      const std::string_view who = id ? table.cell(row, *id) : found.match.fields.at("participant");
      if (who.empty()) {
        throw DataError(sheet_.places.back(),
                        fmt::format("this row has no '{}'. Fill it in, or delete the row.", sheet_.id_column));
      }
      sheet_.rows.push_back(
          {.participant = layout_.ignore_leading_zeros ? without_leading_zeros(who) : std::string(who),
           .place = sheet_.places.size() - 1});
    }
    const std::span<SheetRow> rows = std::span(sheet_.rows).subspan(first);
    add_cells(table, id, rows);
    add_fields(found.match.fields, rows);
    add_dates(table, rows);
    add_visits(table, rows);
  }

  Sheet finish() && {
    for (SheetRow& row : sheet_.rows) row.cells.resize(sheet_.columns.size());
    check_names();
    for (std::size_t column = 0; column < sheet_.columns.size(); ++column) {
      if (usual_covariate(sheet_.columns[column].name) == "sex") spell_out_sexes(column);
    }
    sort_rows();
    return std::move(sheet_);
  }

 private:
  std::optional<std::size_t> id_column(const Table& table, const PathFields& fields) {
    if (fields.contains("participant") && !settings_["id"].present()) {
      sheet_.id_column = "participant";
      return table.find("participant");
    }
    const auto id = role_column(table, settings_["id"], {"participant", "id", "record_id", "participant_id"});
    if (!id) {
      settings_.fail(fmt::format("say which column of {} holds the participants' ids, as in id = \"{}\".", table.file(),
                                 table.header().front()));
    }
    sheet_.id_column = table.header()[*id];
    return id;
  }

  /// Files share a column whose names differ only in spelling, but within one file each column is its own.
  std::size_t column_for(const std::string& name, std::set<std::size_t>& taken) {
    auto found = column_keys_.insert(column_key(name)).second ? std::nullopt : sheet_.find(name);
    if (found && taken.contains(*found) && sheet_.columns[*found].name == name) {
      sheet_.columns[*found].fault =
          fmt::format("{}: two columns are named '{}'. Rename one.", sheet_.places.back().file, name);
    } else if (!found || taken.contains(*found)) {
      found = sheet_.columns.size();
      sheet_.columns.push_back({.name = name});
    }
    taken.insert(*found);
    return *found;
  }

  static void set_cell(SheetRow& row, std::size_t column, SheetCell cell) {
    if (row.cells.size() <= column) row.cells.resize(column + 1);
    row.cells[column] = std::move(cell);
  }

  void add_cells(const Table& table, std::optional<std::size_t> id, std::span<SheetRow> rows) {
    if (rows.empty()) throw DataError({table.file()}, "there are no rows under the header.");
    for (SheetRow& row : rows) row.cells.reserve(table.header().size());
    std::set<std::size_t> taken;
    for (std::size_t from = 0; from < table.header().size(); ++from) {
      if (from == id || table.header()[from].empty()) continue;
      const std::size_t to = column_for(table.header()[from], taken);
      const ColumnCodes codes(settings_, table.header()[from]);
      for (std::size_t row = 0; row < rows.size(); ++row) {
        if (table.blank(row, from)) continue;
        const SheetCell cell{std::string(table.cell(row, from)), table.number(row, from).value_or(missing),
                             rows[row].place};
        set_cell(rows[row], to, codes.apply(cell));
      }
    }
  }

  void add_fields(const PathFields& fields, std::span<SheetRow> rows) {
    std::set<std::size_t> taken;
    for (const auto& [name, value] : fields) {
      if (name == "participant") continue;
      const std::size_t column = column_for(name, taken);
      const ColumnCodes codes(settings_, name);
      for (SheetRow& row : rows) {
        set_cell(row, column, codes.apply({value, number_or_missing(value), row.place}));
        if (name == "visit") row.visit = value;
      }
      if (name == "visit") sheet_.has_visits = sheet_.columns[column].names_visits = true;
    }
  }

  void add_dates(const Table& table, std::span<SheetRow> rows) {
    const auto column = settings_["date"].present() ? table.find(settings_["date"].text()) : std::nullopt;
    if (!column) return;
    const std::size_t dates = sheet_.column(table.header()[*column], settings_.place());
    sheet_.has_dates = sheet_.columns[dates].names_dates = true;
    const ColumnCodes codes(settings_, table.header()[*column]);
    const auto times = table.timestamps(*column, layout_.date_order);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (table.blank(row, *column) || codes.absent.contains(label_key(table.cell(row, *column)))) continue;
      if (!times[row]) {
        throw DataError(table.place(row), fmt::format("'{}' in '{}' is no date. Write it as 2026-03-25.",
                                                      table.cell(row, *column), table.header()[*column]));
      }
      rows[row].day = day_of(times[row]->local);
      set_cell(rows[row], dates, {format_day(*rows[row].day), missing, rows[row].place});
    }
  }

  void add_visits(const Table& table, std::span<SheetRow> rows) {
    const auto column = settings_["visit"].present() ? table.find(settings_["visit"].text())
                                                     : role_column(table, {}, {"redcap_event_name", "event_name"});
    if (!column) return;
    sheet_.has_visits = true;
    sheet_.columns[sheet_.column(table.header()[*column], settings_.place())].names_visits = true;
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row].visit = table.cell(row, *column);
  }

  /// Every column that the settings name must be in some file.
  void check_names() {
    for (const char* role : {"visit", "date", "categorical"}) {
      for (const Settings& name : settings_[role].items()) {
        SheetColumn& column = sheet_.columns[sheet_.column(name.text(), name.place())];
        column.categorical = true;
      }
    }
    for (const char* key : {"missing", "labels"}) {
      if (!settings_[key].json().is_object()) continue;
      for (const std::string& name : settings_[key].keys()) sheet_.column(name, settings_[key][name].place());
    }
  }

  /// A column with both F and Female, or M and Male, would otherwise hold four sexes.
  void spell_out_sexes(std::size_t column) {
    const auto labels = sheet_.labels(column);
    for (const std::string word : {"female", "male"}) {
      if (!labels.contains(word)) continue;
      for (SheetRow& row : sheet_.rows) {
        if (label_key(row.cells[column].text) == word.substr(0, 1)) row.cells[column].text = labels.at(word);
      }
    }
  }

  void sort_rows() {
    std::ranges::sort(sheet_.rows, [](const SheetRow& a, const SheetRow& b) {
      if (const auto order = visit_order(a, b); order != 0) return order < 0;
      return std::ranges::lexicographical_compare(a.cells, b.cells, [](const SheetCell& x, const SheetCell& y) {
        if (is_missing(x.number) != is_missing(y.number)) return is_missing(y.number);
        return is_missing(x.number) ? x.text < y.text : x.number < y.number;
      });
    });
  }

  const SheetLayout& layout_;
  const Settings& settings_;
  Sheet sheet_;
  /// Spares a search for each new column, which in a table of thousands would take seconds.
  std::set<std::string> column_keys_;
};

}  // namespace

Sheet read_sheet_lines(const std::vector<FoundFile>& files, const SheetLayout& layout) {
  SheetBuilder builder(layout);
  for (const FoundFile& file : files) builder.add(file);
  return std::move(builder).finish();
}

}  // namespace inkling
