#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "inkling/study/sheet/sheet.hpp"

namespace inkling {
namespace {

/// "month_12" gives "month_" and 12.
std::pair<std::string, double> visit_rank(std::string_view visit) {
  const std::string key = visit_key(visit);
  const std::size_t digits = key.find_last_not_of("0123456789") + 1;
  const double number = number_or_missing(std::string_view(key).substr(digits));
  return {key.substr(0, digits), is_missing(number) ? -1 : number};
}

/// REDCap's columns for repeated forms and events.
class Repeats {
 public:
  explicit Repeats(const Sheet& sheet)
      : form_(find(sheet, "repeat_instrument")), instance_(find(sheet, "repeat_instance")) {}

  bool is_bookkeeping(std::size_t column) const { return column == form_ || column == instance_; }
  bool is_form(const SheetRow& line) const { return form_ && line.cells[*form_].given(); }

  /// A repeated form that carries the visit's date, is a visit of its own.
  double own_visit(const SheetRow& line) const {
    const bool own = instance_ && is_form(line) && line.day && line.cells[*instance_].number > 1;
    return own ? line.cells[*instance_].number : 0;
  }

 private:
  static std::optional<std::size_t> find(const Sheet& sheet, const std::string& name) {
    const auto raw = sheet.find("redcap_" + name);
    return raw ? raw : sheet.find(name);
  }

  std::optional<std::size_t> form_;
  std::optional<std::size_t> instance_;
};

std::string conflict_message(const Sheet& sheet, const SheetRow& row, std::size_t column, const SheetCell& rival) {
  const auto [first, second] = std::ranges::minmax(row.cells[column], rival, {}, &SheetCell::place);
  const Place& earlier = sheet.places[first.place];
  const Place& later = sheet.places[second.place];
  const std::string visit = row.visit.empty() && row.day ? format_day(*row.day) : row.visit;
  return fmt::format("{}: participant '{}'{} has {} '{}' here, but '{}' in {}.", describe(later), row.participant,
                     visit.empty() ? "" : fmt::format(" at visit '{}'", visit), sheet.columns[column].name, second.text,
                     first.text, earlier.file == later.file ? fmt::format("line {}", earlier.line) : describe(earlier));
}

void merge_line(Sheet& sheet, SheetRow& row, const SheetRow& line, const Repeats& repeats) {
  if (!row.day) row.day = line.day;
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const SheetCell& cell = line.cells[column];
    if (!cell.given() || repeats.is_bookkeeping(column) || sheet.columns[column].names_visits) continue;
    if (!row.cells[column].given()) row.cells[column] = cell;
    if (row.cells[column].same_as(cell)) continue;
    const std::string conflict = conflict_message(sheet, row, column, cell);
    if (!repeats.is_form(line)) {
      throw DataError(
          fmt::format("{} Correct one of the rows{}", conflict,
                      sheet.has_visits || sheet.has_dates
                          ? "."
                          : ", or, if they are two visits, name the `visit` or `date` column under [participants]."));
    }
    // A list of medicines, say, is no mistake until somebody asks for its one value.
    sheet.columns[column].fault = conflict +
                                  " Its form repeats, so it has no one value. If each repeat is a visit, "
                                  "name the form's `date` column under [participants].";
  }
}

/// The first visit with the person's one value in a column; null where they have none. `varies` is set where they have
/// several.
const SheetRow* only_value(std::span<const SheetRow> visits, std::size_t column, bool& varies) {
  const SheetRow* first = nullptr;
  for (const SheetRow& visit : visits) {
    if (!visit.cells[column].given()) continue;
    if (!first) first = &visit;
    if (first->cells[column].same_as(visit.cells[column])) continue;
    varies = true;
    return nullptr;
  }
  return first;
}

}  // namespace

void spread_over_visits(Sheet& sheet, std::size_t column, bool lasting) {
  std::vector<const SheetRow*> sources;
  sources.reserve(sheet.rows.size());
  for (const SheetRow& row : sheet.rows) {
    sources.push_back(only_value(sheet.rows_of(row.participant), column, sheet.columns[column].varies));
  }
  if (sheet.columns[column].varies && !lasting) return;
  for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
    SheetCell& cell = sheet.rows[row].cells[column];
    if (cell.given() || !sources[row]) continue;
    cell = sources[row]->cells[column];
    cell.from = sources[row] < &sheet.rows[row] ? SheetCell::From::earlier : SheetCell::From::later;
  }
}

std::strong_ordering visit_order(const SheetRow& a, const SheetRow& b) {
  if (a.participant != b.participant) return a.participant <=> b.participant;
  if (a.day != b.day) return a.day.value_or(Day::max()) <=> b.day.value_or(Day::max());
  if (a.visit == b.visit) return std::strong_ordering::equal;
  const auto first = visit_rank(a.visit);
  const auto second = visit_rank(b.visit);
  if (first == second) return std::strong_ordering::equal;
  return first < second ? std::strong_ordering::less : std::strong_ordering::greater;
}

Sheet merge_visits(Sheet sheet, const std::vector<std::string>& lasting) {
  const Repeats repeats(sheet);
  std::vector<SheetRow> lines = std::exchange(sheet.rows, {});
  std::ranges::stable_partition(lines, [&](const SheetRow& line) { return !repeats.is_form(line); });

  std::map<std::tuple<std::string, std::string, std::optional<Day>>, std::size_t> visits;
  for (SheetRow& line : lines) {
    if (const double instance = repeats.own_visit(line); instance > 0 && !line.visit.empty()) {
      line.visit = fmt::format("{}_{}", visit_key(line.visit), instance);
    }
    const auto [visit, is_new] = visits.try_emplace(
        {line.participant, visit_key(line.visit), line.visit.empty() ? line.day : std::nullopt}, sheet.rows.size());
    if (is_new) {
      sheet.rows.push_back(std::move(line));
    } else {
      merge_line(sheet, sheet.rows[visit->second], line, repeats);
    }
  }
  std::ranges::stable_sort(sheet.rows, [](const SheetRow& a, const SheetRow& b) { return visit_order(a, b) < 0; });

  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    if (!sheet.columns[column].fault.empty()) {
      for (SheetRow& row : sheet.rows) row.cells[column] = {};
    }
    spread_over_visits(sheet, column, std::ranges::any_of(lasting, [&](const std::string& name) {
                         return sheet.find(name) == column;
                       }));
  }
  return sheet;
}

}  // namespace inkling
