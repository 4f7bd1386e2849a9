#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "inkling/io/table.hpp"

namespace inkling {

/// The rows and columns of cells that say "no value" by REDCap's conventions: its codes, such as UNK, and the
/// unticked boxes of a form that nobody has filled in.
std::set<std::pair<std::size_t, std::size_t>> unanswered_cells(const Table& table);

/// An event's `column_key` without its arm. The letter that REDCap puts after the arm, to tell apart events whose
/// shortened names match, stays: "follow_up_arm_1b" gives "follow_up_b".
std::string event_key(std::string_view event);

/// Each row's visit: its cell of `column`, or "follow_up_2" for the second instance of a repeated event.
std::vector<std::string> visits_in(const Table& table, std::size_t column);

/// The choices of a data dictionary's radio and drop-down fields, by each field's name.
std::map<std::string, ValueLabels> read_data_dictionary(const File& file, const std::string& encoding);

}  // namespace inkling
