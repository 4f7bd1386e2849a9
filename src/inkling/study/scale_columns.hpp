#pragma once

#include <filesystem>

#include "inkling/study/study.hpp"

namespace inkling {

/// Checks the clinical scales in the sheet and in tables of their own, gives the sheet a column for each item, total,
/// severity and subdomain, and lists them in `Study::scales`. `folder` is the study file's.
void add_scales(Study& study, const std::filesystem::path& folder);

}  // namespace inkling
