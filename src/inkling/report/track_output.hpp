#pragma once

#include <filesystem>

#include "inkling/io/output.hpp"
#include "inkling/study/tracking/track.hpp"

namespace inkling {

/// Fails now, before the work, if `write_tracking` would refuse this folder.
void check_track_folder(const std::filesystem::path& folder);

/// report.html, changes.csv, trends.csv and reliability.csv.
std::vector<OutputFile> tracking_files(const Tracking& tracking);

/// Writes those files, together or not at all.
void write_tracking(const std::filesystem::path& folder, const Tracking& tracking);

}  // namespace inkling
