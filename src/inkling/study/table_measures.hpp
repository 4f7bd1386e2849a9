#pragma once

#include <map>
#include <string>
#include <vector>

#include "inkling/base/progress.hpp"
#include "inkling/study/study.hpp"

namespace inkling {

/// The user's own measures, in the shape of a modality: each line is a recording, and a row is the mean of its lines.
struct TableMeasures {
  Measurer measurer;
  /// By participant, in the order of the table's sorted lines.
  std::map<std::string, std::vector<Recording>> lines;
};

/// Every column but the outcome, the covariates and those ignored. Yes and no become 1 and 0. Other text is a DataError
/// where the study has an outcome; without one, as when scoring, such columns are passed over.
TableMeasures table_measures(const Study& study, Progress& progress);

/// The columns of a plain table that are no measures.
std::vector<std::string> reserved_columns(const Study& study);

}  // namespace inkling
