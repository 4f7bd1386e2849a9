#include "inkling/study/outcome.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inkling/base/text.hpp"

namespace inkling {
namespace {

bool means_unknown(const std::string& label) {
  constexpr std::array words{"unknown", "not known", "missing", "pending", "tbc", "tbd"};
  return label.find_first_not_of('?') == std::string::npos || std::ranges::find(words, label_key(label)) != words.end();
}

}  // namespace

OutcomeColumns::OutcomeColumns(const Study& study) : sheet_(study.sheet), settings_(study.outcome()) {
  if (settings_["column"].items().empty()) {
    if (study.plain) throw UsageError("name the column to predict with --outcome.");
    throw DataError(
        settings_.place(),
        study.sheet.rows.empty()
            ? "there is no outcome to predict. Put a participant sheet beside the data, and let `inkling init "
              "FOLDER` write a study file that says whose each file is. For a plain table, give --id and "
              "--outcome."
            : "there is no outcome to predict. Add [outcome] with its `column`.");
  }
  for (const Settings& name : settings_["column"].items()) columns_.push_back(sheet_.column(name.text(), name.place()));
  labels_ = sheet_.labels(columns_[0]);
  if (labels_.empty()) settings_["column"].fail(fmt::format("the column '{}' is empty.", name()));
  read_bands();
  classes_ = holds_classes();
  if (columns_.size() > 1 && classes_) {
    settings_["column"].fail("several outcomes must all be numbers. For classes, name one column.");
  }
  if (!classes_ && settings_["positive"].present()) {
    settings_["positive"].fail("a number has no positive class. Turn it into classes with `bands`.");
  }
  if (!classes_ || !bands_.empty()) {
    for (const std::size_t column : columns_) sheet_.require_numbers(column);
  }
}

void OutcomeColumns::read_bands() {
  const Settings bands = settings_["bands"];
  for (const std::string& band : bands.keys()) bands_.emplace_back(bands[band].number({}), band);
  std::ranges::sort(bands_);
  if (std::ranges::adjacent_find(bands_, {}, &std::pair<double, std::string>::first) != bands_.end()) {
    bands.fail("two bands start at the same value. Give each band's lowest value: { low = 0, normal = 26 }.");
  }
}

bool OutcomeColumns::holds_classes() const {
  if (!bands_.empty()) return true;
  if (settings_["type"].present()) return settings_["type"].choice({"classes", "number"}) == "classes";
  if (settings_["positive"].present()) return true;
  return !sheet_.numeric(columns_[0]) || (columns_.size() == 1 && labels_.size() <= 2);
}

std::string OutcomeColumns::name() const {
  std::vector<std::string> names;
  names.reserve(columns_.size());
  for (const std::size_t column : columns_) names.push_back(sheet_.columns[column].name);
  return fmt::format("{}", fmt::join(names, ", "));
}

bool OutcomeColumns::varies() const {
  return std::ranges::any_of(columns_, [&](std::size_t column) { return sheet_.columns[column].varies; });
}

bool OutcomeColumns::given(const SheetRow& row) const {
  return std::ranges::any_of(columns_, [&](std::size_t column) { return row.cells[column].given(); });
}

bool OutcomeColumns::recorded(const SheetRow& row) const {
  return std::ranges::any_of(
      columns_, [&](std::size_t column) { return row.cells[column].given() && !row.cells[column].copied; });
}

std::string OutcomeColumns::class_of(const SheetRow& row) const {
  const SheetCell& cell = row.cells[columns_[0]];
  if (bands_.empty()) return labels_.at(label_key(cell.text));
  const auto above = std::ranges::upper_bound(bands_, cell.number, {}, &std::pair<double, std::string>::first);
  if (above == bands_.begin()) {
    throw DataError(sheet_.places[cell.place],
                    fmt::format("{} is {}, below the lowest band. Correct it, list it under `missing`, or add a band.",
                                name(), cell.text));
  }
  return std::prev(above)->second;
}

std::vector<std::string> OutcomeColumns::all_classes() const {
  std::vector<std::string> classes;
  classes.reserve(labels_.size());
  for (const auto& [lowest, band] : bands_) classes.push_back(band);
  if (classes.empty()) classes = sheet_.columns[columns_[0]].order;
  if (!classes.empty()) return classes;
  for (const auto& [key, label] : labels_) classes.push_back(label);
  if (std::ranges::none_of(classes, is_missing, number_or_missing)) std::ranges::sort(classes, {}, number_or_missing);
  return classes;
}

std::string OutcomeColumns::positive_class(const std::vector<std::string>& present) const {
  const Settings positive = settings_["positive"];
  if (!positive.present()) {
    if (present.size() > 2 || bands_.size() > 2) return {};
    if (truth_of(present[0]) == true && truth_of(present[1]) == false) return present[0];
    if (truth_of(present[0]) == false && truth_of(present[1]) == true) return present[1];
    settings_.fail(fmt::format(
        "'{}' has two classes, {}. Say which one is the condition to detect, with --positive or with `positive` under "
        "[outcome].",
        name(), list_of(present)));
  }
  const std::vector<std::string> classes = all_classes();
  const auto found = std::ranges::find(classes, label_key(positive.text()), label_key);
  if (found == classes.end()) {
    positive.fail(fmt::format("the positive class '{}' never occurs in '{}'. {}", positive.text(), name(),
                              suggest(positive.text(), classes)));
  }
  if (std::ranges::find(present, *found) == present.end()) {
    positive.fail(
        fmt::format("nobody of the positive class '{}' is included, only {}. Name another with --positive, or "
                    "see who was left out with `inkling check`.",
                    *found, list_of(present)));
  }
  return *found;
}

Outcome OutcomeColumns::code_classes(std::span<const SheetRow* const> rows, std::vector<std::string>& warnings) const {
  std::vector<std::string> of_rows;
  for (const SheetRow* row : rows) {
    of_rows.push_back(class_of(*row));
    if (!means_unknown(of_rows.back())) continue;
    throw DataError(sheet_.places[row->cells[columns_[0]].place],
                    fmt::format("'{0}' is '{1}' here, which would count as a class, or among the controls. Empty such "
                                "cells, or give missing = [\"{1}\"] in a study file. If it is a class, rename it.",
                                name(), of_rows.back()));
  }
  std::vector<std::string> names = all_classes();
  std::erase_if(names, [&](const std::string& name) { return std::ranges::find(of_rows, name) == of_rows.end(); });
  if (names.size() < 2) {
    settings_["column"].fail(fmt::format(
        "everyone who is included has the same class of '{}', {}, and at least two classes are needed. `inkling check` "
        "shows who was left out.",
        name(), names[0]));
  }
  for (const auto& [lowest, band] : bands_) {
    if (std::ranges::count(names, band) > 0) continue;
    warnings.push_back(fmt::format("Nobody is in the band '{}', so a model cannot recognise it.", band));
  }
  if (const std::string positive = positive_class(names); !positive.empty()) {
    std::erase(names, positive);
    if (names.size() > 1) {
      warnings.push_back(fmt::format("{} is compared with all other classes together: {}.", positive, list_of(names)));
    }
    names = {names.size() == 1 ? names[0] : "Not " + positive, positive};
  }
  Outcome outcome{Outcome::Kind::classes, names, Matrix::Zero(std::ssize(rows), 1)};
  for (Index row = 0; row < outcome.values.rows(); ++row) {
    const auto found = std::ranges::find(names, of_rows[row]);
    if (found != names.end()) outcome.values(row, 0) = static_cast<double>(found - names.begin());
  }
  return outcome;
}

Outcome OutcomeColumns::code_numbers(std::span<const SheetRow* const> rows, std::vector<std::string>& warnings) const {
  Outcome outcome{.values = Matrix(std::ssize(rows), std::ssize(columns_))};
  for (Index target = 0; target < outcome.values.cols(); ++target) {
    outcome.names.push_back(sheet_.columns[columns_[target]].name);
    std::set<double> distinct;
    for (Index row = 0; row < outcome.values.rows(); ++row) {
      const double value = outcome.values(row, target) = rows[row]->cells[columns_[target]].number;
      if (!is_missing(value)) distinct.insert(value);
    }
    if (distinct.size() < 2) {
      settings_["column"].fail(
          fmt::format("'{}' does not differ among those who are included, so there is nothing to "
                      "predict. `inkling check` shows who was left out.",
                      outcome.names.back()));
    }
    const bool like_codes = distinct.size() <= 5 && 3 * distinct.size() <= rows.size();
    if (columns_.size() == 1 && like_codes && !settings_["type"].present()) {
      warnings.push_back(
          fmt::format("{} takes only the values {}, and is treated as a number. If they are codes for "
                      "groups, add --classes, or type = \"classes\" under [outcome].",
                      name(), fmt::join(distinct, ", ")));
    }
  }
  return outcome;
}

Outcome OutcomeColumns::code(std::span<const SheetRow* const> rows, std::vector<std::string>& warnings) const {
  return classes_ ? code_classes(rows, warnings) : code_numbers(rows, warnings);
}

}  // namespace inkling
