#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "inkling/io/output.hpp"

namespace inkling {

/// Writes `files` and removes `stale` in one step: killed at any moment, the folder shows all of the change or none.
///
/// A rename changes only one name. So each name first becomes a link to its old file by way of one shared link, which
/// a single rename then turns to the new files. Last, the files themselves take the place of the links.
/// The caller holds the folder's lock. Failures are `std::filesystem::filesystem_error`.
void swap_files(const std::filesystem::path& folder, const std::vector<OutputFile>& files,
                const std::vector<std::string>& stale);

/// Whether this is a link that an interrupted swap left.
bool is_swap_link(const std::filesystem::path& path);

}  // namespace inkling
