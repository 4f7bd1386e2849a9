#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace inkling {

struct StudyDraft {
  std::filesystem::path file;
  std::string text;
  /// A sentence for each thing that was guessed or could not be.
  std::vector<std::string> guesses;
};

/// Looks at a folder and writes a commented study file into it, never over an existing one.
StudyDraft init_study(const std::filesystem::path& folder, const std::string& encoding = {});

}  // namespace inkling
