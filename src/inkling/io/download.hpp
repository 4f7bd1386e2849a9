#pragma once

#include <chrono>
#include <filesystem>
#include <string>

#include "inkling/base/progress.hpp"

namespace inkling {

/// Fetches an http or https address, through any redirects, as one stage of `progress` counted in bytes. The file
/// appears whole or not at all. A failure, or `patience` without any data, is a DataError.
void download(const std::string& url, const std::filesystem::path& target, Progress& progress,
              std::chrono::milliseconds patience = std::chrono::seconds(60));

}  // namespace inkling
