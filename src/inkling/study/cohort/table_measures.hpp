#pragma once

#include <map>
#include <string>
#include <vector>

#include "inkling/base/progress.hpp"
#include "inkling/study/cohort/study.hpp"

namespace inkling {

/// The user's own measures, in the shape of a modality: each line is a recording, and a row is the mean of its lines.
struct TableMeasures {
  Measurer measurer;
  /// By participant, in the order of the table's sorted lines.
  std::map<std::string, std::vector<Recording>> lines;
};

/// The columns whose role is a measure. Yes and no become 1 and 0. Other text is a DataError
/// where the study has an outcome; without one, as when scoring, such columns are passed over.
TableMeasures table_measures(const Study& study, Progress& progress);

}  // namespace inkling
