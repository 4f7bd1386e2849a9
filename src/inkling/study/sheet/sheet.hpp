#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inkling/base/missing.hpp"
#include "inkling/io/time.hpp"
#include "inkling/study/spec/spec.hpp"

namespace inkling {

struct SheetCell {
  /// The visit at which the value was recorded.
  enum class From : std::uint8_t { here, earlier, later };

  /// Empty where the value is missing.
  std::string text;
  double number = missing;
  /// Index into `Sheet::places`.
  std::uint32_t place = 0;
  From from = From::here;

  bool given() const { return !text.empty(); }
  bool recorded() const { return given() && from == From::here; }
  /// Recorded at this visit, or before it.
  bool known() const { return given() && from != From::later; }
  /// Labels compare without case, and numbers by value.
  bool same_as(const SheetCell& other) const;
};

/// A person at one visit; in a table of measures, one line.
struct SheetRow {
  std::string participant;
  std::string visit;
  std::optional<Day> day;
  /// Index into `Sheet::places`.
  std::uint32_t place = 0;
  /// One for each column.
  std::vector<SheetCell> cells;
};

struct SheetColumn {
  std::string name;
  /// Its numbers are codes for labels.
  bool categorical = false;
  bool names_visits = false;
  bool names_dates = false;
  /// Somebody has two different values in it.
  bool varies = false;
  /// Why it cannot be used, as a whole error message; such a column holds no values.
  std::string fault;
  /// It holds a clinical scale, or was derived from one.
  bool clinical = false;
  /// It is in no file, and was worked out from other columns.
  bool derived = false;
  /// Its labels, where they have an order.
  std::vector<std::string> order;
};

/// A participant sheet or a table of measures. Rows are sorted by participant, then time, whatever the file's order.
struct Sheet {
  std::string id_column;
  /// All but the id.
  std::vector<SheetColumn> columns;
  std::vector<SheetRow> rows;
  std::vector<Place> places;
  /// Why its lines could not be dated, as a whole error message.
  std::string date_fault;
  bool has_visits = false;
  bool has_dates = false;
  /// Its rows are the lines of its files, none merged with another, and its columns without another role are measures.
  bool holds_measures = false;
  /// By their `label_key`, values that only look like codes for no value.
  std::set<std::string> not_missing;

  std::optional<std::size_t> find(std::string_view name) const;
  /// An unknown or unusable column is a DataError at `asked_at`.
  std::size_t column(std::string_view name, const Place& asked_at) const;
  std::size_t column(const Stated& name) const { return column(name.text, name.place); }
  /// The columns that any of the names finds; `file_*` finds all that start so.
  std::set<std::size_t> find_all(const std::vector<std::string>& names) const;
  /// A name that finds nothing is a DataError.
  void require_all(const std::vector<Stated>& names) const;
  std::span<const SheetRow> rows_of(std::string_view participant) const;
  std::vector<std::string> participants() const;
  /// An empty column at the end; gives its index.
  std::size_t add_column(std::string name);

  /// Whether the column is meant to hold numbers: at least half of its values are.
  bool numeric(std::size_t column) const;
  /// A value that is no number is a DataError with its line.
  void require_numbers(std::size_t column) const;
  /// The column's labels by their `label_key`, each in its commonest spelling.
  std::map<std::string, std::string> labels(std::size_t column) const;
};

/// A row for each line. Pattern fields become columns. `likely_columns` tell the sheet from a workbook's code book.
Sheet read_sheet_lines(const std::vector<FoundFile>& files, const TableSpec& spec,
                       const std::vector<std::string>& likely_columns);

/// Makes each line a visit of its own, named after the line and dated by the usual column, if that can be read.
void name_lines_as_visits(Sheet& sheet);

/// A row for each visit: lines of one visit merge, and a value that a person was given once holds at their other
/// visits, unless the column varies in the study and is not among `lasting`. Lines that conflict are a DataError.
Sheet merge_visits(Sheet sheet, const std::vector<std::string>& lasting);

/// The last part of `merge_visits`, for one column. It finds out whether the column varies.
void spread_over_visits(Sheet& sheet, std::size_t column, bool lasting);

/// What labels are compared by: without case or surrounding spaces, and 1.0 as 1.
std::string label_key(std::string_view label);

/// What visits are compared by: "Baseline", "baseline_arm_1" and "Baseline (Arm 1: Drug)" are one, as are 01 and 1.
std::string visit_key(std::string_view visit);

/// By participant, then date, then name, with month_6 before month_12.
std::strong_ordering visit_order(const SheetRow& a, const SheetRow& b);

/// "007" gives "7".
std::string without_leading_zeros(std::string_view id);

/// For true/false, yes/no, y/n and 1/0.
std::optional<bool> truth_of(std::string_view label);

/// Missing where the text is no number.
double number_or_missing(std::string_view text);

}  // namespace inkling
