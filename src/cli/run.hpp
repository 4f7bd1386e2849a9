#pragma once

#include <filesystem>

#include "cli/console.hpp"
#include "inkling/study/analysis/run.hpp"

namespace inkling::cli {

/// Runs the study, writes its files, and prints the result and the report's path.
void run_and_report(const Study& study, const RunOptions& options, const std::filesystem::path& out, Console& console);

}  // namespace inkling::cli
