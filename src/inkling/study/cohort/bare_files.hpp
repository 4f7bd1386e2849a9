#pragma once

#include <filesystem>
#include <vector>

#include "inkling/study/cohort/study.hpp"

namespace inkling {

/// A study of files, folders and zips that no study file describes. Each file goes to the first kind that knows it.
Study study_of_bare_files(const std::vector<std::filesystem::path>& inputs, const Overrides& overrides);

/// A study of tables that hold the ids, the outcome and the measures.
Study study_of_plain_tables(const std::vector<std::filesystem::path>& inputs, const Overrides& overrides);

}  // namespace inkling
