#pragma once

#include <span>
#include <string>
#include <vector>

#include "inkling/study/study.hpp"

namespace inkling {

/// The `[outcome]` of a study, checked against its sheet.
class OutcomeColumns {
 public:
  explicit OutcomeColumns(const Study& study);

  /// As the sheet spells them, joined by commas.
  std::string name() const;
  /// Somebody's outcome differs between their visits.
  bool varies() const;
  bool given(const SheetRow& row) const;
  /// Given at this very visit, not carried over from another.
  bool recorded(const SheetRow& row) const;

  /// The outcome of these rows. Too few classes, or an unclear positive one, is a DataError.
  Outcome code(std::span<const SheetRow* const> rows, std::vector<std::string>& warnings) const;

 private:
  void read_bands();
  bool holds_classes() const;
  std::string class_of(const SheetRow& row) const;
  std::vector<std::string> all_classes() const;
  std::string positive_class(const std::vector<std::string>& present) const;
  Outcome code_classes(std::span<const SheetRow* const> rows, std::vector<std::string>& warnings) const;
  Outcome code_numbers(std::span<const SheetRow* const> rows, std::vector<std::string>& warnings) const;

  const Sheet& sheet_;
  Settings settings_;
  std::vector<std::size_t> columns_;
  /// Each band's lowest value and name, ascending.
  std::vector<std::pair<double, std::string>> bands_;
  std::map<std::string, std::string> labels_;
  bool classes_ = false;
};

}  // namespace inkling
