#pragma once

#include <string>
#include <vector>

#include "inkling/io/file.hpp"
#include "inkling/study/init.hpp"
#include "inkling/study/init/guess_patterns.hpp"

namespace inkling {

/// A TOML string.
std::string toml_text(const std::string& text);
std::string toml_list(const std::vector<std::string>& texts);

/// Adds `[participants]` and `[outcome]` for this sheet, at `path` from the study file, and returns its ids and visits.
PathClues draft_sheet(const File& file, const std::string& path, const std::string& encoding, StudyDraft& draft);

}  // namespace inkling
