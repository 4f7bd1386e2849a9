#include "inkling/io/workbook.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "inkling/base/error.hpp"

namespace inkling {
namespace {

std::size_t whole_number(std::string_view text, std::size_t fallback, int base = 10) {
  std::size_t value = 0;
  const char* end = std::to_address(text.end());
  const auto result = std::from_chars(std::to_address(text.begin()), end, value, base);
  return result.ec == std::errc() && result.ptr == end ? value : fallback;
}

/// "C7" is in column 2.
std::size_t column_of(std::string_view reference, std::size_t fallback) {
  std::size_t column = 0;
  for (const char c : reference.substr(0, 3))
    if (c >= 'A' && c <= 'Z') column = column * 26 + (c - 'A' + 1);
  return column == 0 ? fallback : column - 1;
}

/// Excel writes a carriage return as _x000D_.
std::string unescape_controls(std::string text) {
  for (auto at = text.find("_x00"); at != std::string::npos; at = text.find("_x00", at + 1)) {
    if (at + 6 >= text.size() || text[at + 6] != '_') continue;
    const std::size_t code = whole_number(std::string_view(text).substr(at + 4, 2), 128, 16);
    if (code < 128) text.replace(at, 7, 1, static_cast<char>(code));
  }
  return text;
}

}  // namespace

/// Gathers the text of a string or a cell's value, without its phonetic guide.
struct CellText {
  std::string text;
  bool inside = false;
  bool phonetic = false;

  void mark(std::string_view element, bool open) {
    if (element == "t" || element == "v") inside = open;
    if (element == "rPh") phonetic = open;
  }
  void add(std::string_view piece) {
    if (inside && !phonetic) text += piece;
  }
};

struct Workbook::Cell {
  std::size_t column = 0;
  std::string type;
  std::size_t style = 0;
  bool formula = false;
  CellText value;
};

Workbook::Workbook(const File& file) : file_(file.name()) {
  for (const File& part : list_archive(file)) parts_.emplace(part.name().substr(file_.size() + 1), part);
  if (!parts_.contains("xl/workbook.xml"))
    throw DataError({file_}, "This is not an .xlsx workbook. Save the table as .xlsx or CSV.");

  std::map<std::string, std::string> targets;
  read_part("xl/_rels/workbook.xml.rels", {.start = [&](const XmlElement& element) {
              const std::string part =
                  (std::filesystem::path("/xl") / element.attribute("Target")).lexically_normal().relative_path();
              const std::string_view type = element.attribute("Type");
              if (type.ends_with("/worksheet")) targets[std::string(element.attribute("Id"))] = part;
              if (type.ends_with("/sharedStrings") && strings_.empty()) read_strings(part);
              if (type.ends_with("/styles") && formats_.empty()) read_formats(part);
            }});
  read_part("xl/workbook.xml", {.start = [&](const XmlElement& element) {
              if (element.attribute("date1904") == "1" || element.attribute("date1904") == "true") from_1904_ = true;
              const auto target = targets.find(std::string(element.attribute("id")));
              if (element.name == "sheet" && target != targets.end())
                sheets_.push_back({std::string(element.attribute("name")), target->second,
                                   element.attribute("state").ends_with("idden")});
            }});
}

void Workbook::refuse_as_damaged() const {
  throw DataError({file_}, "This workbook is damaged. Open it in a spreadsheet program and save it again.");
}

void Workbook::read_part(const std::string& part, const XmlHandler& handler) const {
  const auto found = parts_.find(part);
  if (found == parts_.end()) refuse_as_damaged();
  const XmlDamage damage = read_xml(found->second, handler);
  if (damage.skipped > 0 || damage.truncated) refuse_as_damaged();
}

void Workbook::read_strings(const std::string& part) {
  CellText string;
  read_part(part, {.start = [&](const XmlElement& element) { string.mark(element.name, true); },
                   .text = [&](std::string_view piece) { string.add(piece); },
                   .end =
                       [&](std::string_view name) {
                         string.mark(name, false);
                         if (name == "si") strings_.push_back(unescape_controls(std::exchange(string.text, {})));
                       }});
}

void Workbook::read_formats(const std::string& part) {
  std::map<std::size_t, CellFormat> custom;
  bool in_cell_formats = false;
  read_part(part, {.start =
                       [&](const XmlElement& element) {
                         const std::size_t id = whole_number(element.attribute("numFmtId"), 0);
                         if (element.name == "numFmt")
                           custom.emplace(id, custom_format(element.attribute("formatCode")));
                         if (element.name == "cellXfs") in_cell_formats = true;
                         if (element.name == "xf" && in_cell_formats)
                           formats_.push_back(custom.contains(id) ? custom[id] : built_in_format(id));
                       },
                   .end = [&](std::string_view name) { in_cell_formats = in_cell_formats && name != "cellXfs"; }});
}

std::string Workbook::text_of(const Cell& cell) const {
  const std::string& stored = cell.value.text;
  // A formula that no spreadsheet program has worked out yet must not pass for a missing value.
  if (stored.empty()) return cell.formula && cell.type != "str" ? "(formula not calculated)" : "";
  if (cell.type == "s") {
    const std::size_t index = whole_number(stored, strings_.size());
    if (index >= strings_.size()) refuse_as_damaged();
    return strings_[index];
  }
  if (cell.type == "b") return stored == "0" || stored == "false" ? "FALSE" : "TRUE";
  if (!cell.type.empty() && cell.type != "n") return unescape_controls(stored);
  return format_cell(stored, cell.style < formats_.size() ? formats_[cell.style] : CellFormat(), from_1904_);
}

Grid Workbook::read(const Sheet& sheet) const {
  constexpr std::size_t sheet_columns = 16384;
  Grid grid(file_);
  std::vector<std::string> row;
  std::size_t line = 0;
  std::size_t next_column = 0;
  Cell cell;
  const auto start = [&](const XmlElement& element) {
    if (element.name == "row") {
      line = whole_number(element.attribute("r"), line + 1);
      next_column = 0;
      row.clear();
    } else if (element.name == "c") {
      cell = {column_of(element.attribute("r"), next_column), std::string(element.attribute("t")),
              whole_number(element.attribute("s"), 0)};
      if (cell.column >= sheet_columns) refuse_as_damaged();
      next_column = cell.column + 1;
    }
    cell.formula = cell.formula || element.name == "f";
    cell.value.mark(element.name, true);
  };
  const auto end = [&](std::string_view name) {
    cell.value.mark(name, false);
    if (name == "row") grid.add_row(row, line);
    if (name != "c") return;
    std::string text = text_of(cell);
    if (text.empty()) return;
    row.resize(std::max(row.size(), cell.column + 1));
    row[cell.column] = std::move(text);
  };
  read_part(sheet.part, {start, [&](std::string_view piece) { cell.value.add(piece); }, end});
  return grid;
}

}  // namespace inkling
