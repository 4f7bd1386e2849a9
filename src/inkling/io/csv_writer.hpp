#pragma once

#include <string>
#include <string_view>

namespace inkling {

/// Builds CSV that a spreadsheet opens safely: text that could start a formula gets a leading apostrophe, which
/// `read_table` takes off again.
class CsvWriter {
 public:
  CsvWriter& text(std::string_view cell);
  /// Ten significant digits; an empty cell when missing.
  CsvWriter& number(double cell);
  void end_row();
  const std::string& str() const { return csv_; }

 private:
  std::string csv_;
  bool row_started_ = false;
};

}  // namespace inkling
