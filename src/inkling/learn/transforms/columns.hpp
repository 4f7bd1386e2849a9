#pragma once

#include <string>
#include <vector>

#include "inkling/learn/step.hpp"

namespace inkling {

/// Matches a column that has any of these blocks, kinds or names. In a name, * stands for any text.
struct ColumnFilter {
  /// From a table of `blocks`, `kinds` and `names`, or a list of names.
  static ColumnFilter read(const Settings& filter);

  bool empty() const { return blocks.empty() && kinds.empty() && names.empty(); }
  bool matches(const Column& column) const;
  Indices matching(const std::vector<Column>& columns) const;
  /// Tokens count as the block "words" and the kind "text".
  bool matches_tokens() const;
  /// "the timing measures".
  std::string describe() const;

  std::vector<std::string> blocks;
  std::vector<std::string> kinds;
  std::vector<std::string> names;
};

/// The kind of data that tokens count as, and the block of the columns made from them.
inline constexpr const char* token_kind = "text";
inline constexpr const char* token_block = "words";

/// Passes on some of `inputs` columns, and the tokens or not.
FittedPtr keep_columns(Index inputs, Indices kept, bool tokens);

/// As `keep_columns`, with the names on record as what `step` chose.
FittedPtr select_columns(const std::string& step, const Predictors& rows, Indices kept);

}  // namespace inkling
