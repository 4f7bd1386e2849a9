#include "inkling/study/cohort/finding.hpp"

#include <set>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/io/table.hpp"
#include "inkling/study/spec/modalities.hpp"
#include "inkling/study/spec/vocabulary.hpp"

namespace inkling {
namespace {

using Paths = std::set<std::filesystem::path>;

std::filesystem::path whole_path_of(const std::filesystem::path& path) {
  return std::filesystem::absolute(path).lexically_normal();
}

Sheet read_lines(const TableSpec& table, const StudySpec& study, Paths& not_data) {
  const std::vector<FoundFile> found = find_files(table.files, study.folder);
  for (const FoundFile& one : found) not_data.insert(whole_path_of(one.file.path()));
  return read_sheet_lines(found, table, texts_of(study.outcome.columns));
}

/// Where people have several lines, the usual columns of visits and dates count unasked. The lines would otherwise be
/// averaged, and a later visit would help to predict from an earlier one.
Sheet read_measures(TableSpec& table, const Study& study, Paths& not_data) {
  Sheet lines = read_lines(table, study.spec, not_data);
  const bool repeats = lines.participants().size() < lines.rows.size();
  if (!repeats || lines.has_visits || lines.has_dates || !(study.sheet.has_visits || study.sheet.has_dates))
    return lines;
  const auto usual = [&](Usual list) { return Stated{usual_column(names_in(lines.columns), list), table.place}; };
  table.visit = usual(Usual::visit);
  table.date = usual(Usual::time);
  // A column named `day` may count the days of a diary.
  if (column_key(table.date.text) == "day" && lines.numeric(lines.column(table.date))) table.date = {};
  return table.visit.present() || table.date.present() ? read_lines(table, study.spec, not_data) : lines;
}

DateOrder date_order_in_names(const std::vector<FoundFile>& files) {
  std::vector<std::string> dates;
  for (const FoundFile& found : files) {
    if (found.match.fields.contains("date")) dates.push_back(found.match.fields.at("date"));
  }
  return settle_date_order(dates);
}

Origin origin_in_path(const FoundFile& found, const Origin& stated, DateOrder order) {
  const auto field = [&](const char* name, const std::string& otherwise = {}) {
    const auto value = found.match.fields.find(name);
    return value == found.match.fields.end() ? otherwise : std::string(trim(value->second));
  };
  Origin origin{field("participant"), field("visit", stated.visit), field("session"), field("task", stated.task),
                field("device", stated.device)};
  if (const std::string date = field("date"); !date.empty()) {
    const auto time = parse_timestamp(date, order);
    if (!time) {
      throw DataError({found.file.name()},
                      fmt::format("the date {} in this name could be day first or month first. Set "
                                  "date_order = \"dmy\" or \"mdy\" in the study file.",
                                  date));
    }
    origin.start = time->local;
  }
  return origin;
}

DataEntry find_entry_files(const EntrySpec& spec, const Study& study, const Paths& not_data) {
  for (const auto& [option, column] : spec.options_in_sheet) study.sheet.column(column);
  const std::vector<FoundFile> files = find_files(spec.files, study.spec.folder, [&](std::string_view id) {
    return !study.sheet.rows_of(study.spec.participants.ignore_leading_zeros ? without_leading_zeros(id) : id).empty();
  });
  const DateOrder order =
      spec.source.date_order == DateOrder::unknown ? date_order_in_names(files) : spec.source.date_order;
  DataEntry entry{spec};
  for (const FoundFile& found : files) {
    if (not_data.contains(whole_path_of(found.file.path()))) continue;
    entry.found.push_back({found.file, origin_in_path(found, spec.origin, order), spec.format, found.match.swept});
  }
  return entry;
}

}  // namespace

Study find_study_files(StudySpec spec, const std::filesystem::path& study_file) {
  Study study{std::move(spec)};
  Paths not_data{whole_path_of(study_file)};
  if (const TableSpec& sheet = study.spec.participants; !sheet.files.empty()) {
    study.sheet = merge_visits(read_lines(sheet, study.spec, not_data), study.spec.covariate_names());
    study.sheet.require_all(sheet.ignore);
  }
  for (TableSpec& table : study.spec.tables) study.tables.push_back(read_measures(table, study, not_data));
  for (const EntrySpec& entry : study.spec.entries) study.entries.push_back(find_entry_files(entry, study, not_data));
  return study;
}

}  // namespace inkling
