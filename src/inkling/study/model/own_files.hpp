#pragma once

#include <map>
#include <string>

#include "inkling/study/cohort/cohort.hpp"

namespace inkling {

/// By its setting's name, the hash of each file of the user's that shapes the measures: a dictionary or a parser.
using OwnFiles = std::map<std::string, std::string>;

OwnFiles own_files_of(const Study& study, const Request& request);

/// Measures that were taken with other files have the same names and mean something else, so that is a DataError.
void require_own_files(const OwnFiles& in_training, const Study& study, const Request& request);

}  // namespace inkling
