#pragma once

#include <filesystem>

#include "inkling/study/analysis/run.hpp"

namespace inkling {

/// Fails now, before the work, if `write_run` would refuse this folder.
void check_run_folder(const std::filesystem::path& folder);

/// Writes report.html, results.json, features.csv, predictions.csv and model.inkling, together or not at all.
void write_run(const std::filesystem::path& folder, const Run& run);

}  // namespace inkling
