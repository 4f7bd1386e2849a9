#pragma once

#include <filesystem>

#include "inkling/study/tracking/track.hpp"

namespace inkling {

/// Fails now, before the work, if `write_tracking` would refuse this folder.
void check_track_folder(const std::filesystem::path& folder);

/// Writes report.html, changes.csv, trends.csv and reliability.csv, together or not at all.
void write_tracking(const std::filesystem::path& folder, const Tracking& tracking);

}  // namespace inkling
