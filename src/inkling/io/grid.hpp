#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace inkling {

/// The rows of a sheet before any is known to be the header. All cells share one buffer, since a log has millions.
class Grid {
 public:
  explicit Grid(std::string file) : file_(std::move(file)) {}

  /// Leaves out a row with nothing in it.
  void add_row(std::span<const std::string> cells, std::size_t line);
  void reserve(std::size_t bytes) { text_.reserve(bytes); }

  const std::string& file() const { return file_; }
  std::size_t rows() const { return lines_.size(); }
  std::size_t line(std::size_t row) const { return lines_[row]; }
  std::size_t width(std::size_t row) const { return row_starts_[row + 1] - row_starts_[row]; }
  /// The width without the empty cells at the end.
  std::size_t extent(std::size_t row) const;
  std::size_t filled(std::size_t row) const;

  /// Empty past the end of the row.
  std::string_view cell(std::size_t row, std::size_t column) const {
    if (column >= width(row)) return {};
    const std::size_t i = row_starts_[row] + column;
    return {text_.data() + cell_starts_[i], cell_starts_[i + 1] - cell_starts_[i]};
  }

  /// The row's cells with nothing between them.
  std::string_view text(std::size_t row) const {
    const std::size_t start = cell_starts_[row_starts_[row]];
    return {text_.data() + start, cell_starts_[row_starts_[row + 1]] - start};
  }

 private:
  std::string file_;
  std::string text_;
  std::vector<std::uint32_t> cell_starts_{0};
  std::vector<std::uint32_t> row_starts_{0};
  std::vector<std::uint32_t> lines_;
};

struct HeaderRow {
  std::size_t row = 0;
  /// How many of the expected columns it names.
  std::size_t matches = 0;
};

inline constexpr std::size_t rows_searched_for_header = 100;

/// The row that names most of `expected`, or else the first that is as full as the data. Needs at least one row.
HeaderRow find_header(const Grid& grid, const std::vector<std::string>& expected);

}  // namespace inkling
