#include "inkling/report/tables.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "inkling/base/missing.hpp"
#include "inkling/io/csv_writer.hpp"

namespace inkling {
namespace {

/// These are settings, prose or the points of a figure.
const std::set<std::string> no_tables{"settings",    "study",  "recipe", "outcome", "methods",
                                      "permutation", "points", "roc",    "curve",   "warnings"};

/// Shorter names for those that users are told of.
const std::map<std::string, std::string> table_names{{"change_measures", "slopes"},
                                                     {"differences_measures", "differences"}};

bool is_records(const Json& value) { return value.is_array() && !value.empty() && value[0].is_object(); }

class TableFinder {
 public:
  /// `labels` name the rows that `record` stands in.
  void add(const std::string& table, const Json& record, Json labels, bool in_list) {
    Json row = labels;
    std::vector<std::pair<std::string, const Json*>> inner;
    for (const auto& [key, value] : record.items()) {
      if (no_tables.contains(key)) continue;
      if (is_records(value) || (value.is_object() && std::ranges::any_of(value, is_records))) {
        inner.emplace_back(key, &value);
      } else {
        put(row, key, value);
      }
    }
    if (row.size() > labels.size() && (in_list || inner.empty() || std::ranges::any_of(row, &Json::is_number_float)))
      rows_[table].push_back(std::move(row));
    if (record.contains("name")) labels[table.substr(table.rfind('_') + 1)] = record["name"];
    for (const auto& [key, value] : inner) add_section(fmt::format("{}_{}", table, key), *value, labels);
  }

  void add_section(const std::string& table, const Json& section, const Json& labels) {
    if (section.is_object()) add(table, section, labels, false);
    for (std::size_t i = 0; is_records(section) && i < section.size(); ++i) add(table, section[i], labels, true);
  }

  std::vector<OutputFile> files() const {
    std::vector<OutputFile> all;
    all.reserve(rows_.size());
    for (const auto& [table, rows] : rows_) {
      all.push_back(
          {fmt::format("tables/{}.csv", table_names.contains(table) ? table_names.at(table) : table), csv_of(rows)});
    }
    return all;
  }

 private:
  static void put(Json& row, const std::string& key, const Json& value) {
    if (key.ends_with("interval") && value.is_array()) {
      const std::string stem = key.substr(0, key.size() - std::string_view("interval").size());
      row[stem + "low"] = value[0];
      row[stem + "high"] = value[1];
    } else if (value.is_object()) {
      for (const auto& [part, own] : value.items())
        put(row, part == "value" ? key : fmt::format("{}_{}", key, part), own);
    } else if (value.is_array()) {
      for (std::size_t i = 0; i < value.size(); ++i) put(row, fmt::format("{}_{}", key, i + 1), value[i]);
    } else {
      row[key] = value;
    }
  }

  static std::string csv_of(const std::vector<Json>& rows) {
    Json header = Json::object();
    for (const Json& row : rows) header.update(row);
    CsvWriter csv;
    for (const auto& column : header.items()) csv.text(column.key());
    csv.end_row();
    for (const Json& row : rows) {
      for (const auto& column : header.items()) {
        const auto cell = row.find(column.key());
        if (cell == row.end() || cell->is_null() || cell->is_number()) {
          csv.number(cell != row.end() && cell->is_number() ? cell->get<double>() : missing);
        } else {
          csv.text(cell->is_string() ? cell->get<std::string>() : cell->dump());
        }
      }
      csv.end_row();
    }
    return csv.str();
  }

  std::map<std::string, std::vector<Json>> rows_;
};

/// Table 1 as it is printed: a column for each group, and a row for each number and each label.
Json laid_out(const Json& cohort) {
  const Json& groups = cohort["groups"];
  Json rows = Json::array();
  const auto add = [&](const std::string& name, const char* statistic, const Json& total, const auto& of_group,
                       const Json& about) {
    Json row{{"variable", name}, {"statistic", statistic}, {"total", total}};
    for (std::size_t i = 0; i < groups.size(); ++i) row["group " + groups[i]["name"].get<std::string>()] = of_group(i);
    for (const char* key : {"standardised_difference", "missing", "p_value", "q_value"})
      row[key] = about.value(key, Json());
    rows.push_back(std::move(row));
  };
  const Json none = Json::object();
  add("people", "count", cohort["participants"], [&](std::size_t i) { return groups[i]["participants"]; }, none);
  for (const Json& variable : cohort["variables"]) {
    const std::string name = variable["name"];
    for (const char* statistic : {"mean", "sd"}) {
      if (!variable.contains("groups")) break;
      add(
          name, statistic, variable["total"][statistic],
          [&](std::size_t i) { return variable["groups"][i][statistic]; }, statistic[0] == 'm' ? variable : none);
    }
    for (const Json& level : variable.value("levels", Json::array())) {
      Json about = variable;
      about["standardised_difference"] = level["standardised_difference"];
      add(
          name + ": " + level["name"].get<std::string>(), "count", level["total"],
          [&](std::size_t i) { return level["counts"][i]; }, about);
    }
  }
  return rows;
}

}  // namespace

std::vector<OutputFile> table_files(const Json& results) {
  TableFinder finder;
  for (const auto& [key, section] : results.items()) {
    if (no_tables.contains(key)) continue;
    if (key == "cohort" || key == "attrition") {
      finder.add_section(key, laid_out(section), Json::object());
    } else if (key == "external_details" || key == "held_out") {
      Json copy = section.is_array() ? section : Json::array({section});
      for (Json& test : copy) {
        if (test.contains("cohort")) test["cohort"] = laid_out(test["cohort"]);
      }
      finder.add_section(key, copy, Json::object());
    } else {
      finder.add_section(key, section, Json::object());
    }
  }
  return finder.files();
}

}  // namespace inkling
