#pragma once

#include <filesystem>
#include <string_view>

#include "inkling/base/settings.hpp"
#include "inkling/study/spec/spec.hpp"

namespace inkling {

inline constexpr std::string_view study_file_name = "study.toml";

/// What each key means, under `top`, `participants`, `outcome`, `data` and `table`.
const Settings& study_keys();

/// Checks a study file's settings. Its paths start from `folder`.
StudySpec read_study_file(const Settings& file, const std::filesystem::path& folder);

/// The keys of `[outcome]` that a recipe has too: `positive`, `type` and `bands`.
OutcomeSpec read_outcome_coding(const Settings& outcome);

}  // namespace inkling
