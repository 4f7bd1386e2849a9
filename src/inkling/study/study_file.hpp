#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "inkling/study/study.hpp"

namespace inkling {

inline constexpr std::string_view study_file_name = "study.toml";

/// Checks a study file's settings, reads its sheet and finds its files, under `folder`.
Study load_study(const Settings& file, const std::filesystem::path& folder, const Overrides& overrides);

/// A study's settings with the command line's in their place.
Settings with_overrides(Settings settings, const Overrides& overrides);

/// What a reader needs to know of an entry.
Source source_for(const Modality& modality, const Settings& study, Settings entry, const Overrides& overrides);

}  // namespace inkling
