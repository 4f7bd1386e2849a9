#pragma once

#include <filesystem>

#include "inkling/study/cohort/study.hpp"

namespace inkling {

/// Reads the study's sheet and tables, and finds the files of its entries. `study_file` is not taken for data.
Study find_study_files(StudySpec spec, const std::filesystem::path& study_file);

}  // namespace inkling
