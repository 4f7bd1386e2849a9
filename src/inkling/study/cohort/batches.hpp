/// Measuring a study in several processes, which may be on other machines that see the files at the same paths.
/// Batches and their results travel as bytes.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "inkling/study/cohort/census.hpp"

namespace inkling {

/// Returns what `measure_batch` makes of each batch.
using BatchRunner = std::function<std::vector<std::string>(const std::vector<std::string>& batches)>;

/// For `measure_features`: divides the people into at most `count` batches.
MeasureElsewhere in_batches(std::size_t count, BatchRunner run);

/// Reads and measures only the batch's people. The study and the request are the caller's, opened again.
std::string measure_batch(Study study, const Request& request, const std::string& batch, Progress& progress);

}  // namespace inkling
