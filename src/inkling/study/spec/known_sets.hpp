#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inkling/base/progress.hpp"
#include "inkling/base/settings.hpp"
#include "inkling/io/file.hpp"

namespace inkling {

/// A public data set, as a built-in study file whose `[public]` table says how to recognise and fetch it.
struct KnownSet {
  std::string name;
  /// The study file without its `[public]` table, as `init` writes it.
  std::string_view study_file;
  Settings settings;
};

std::vector<KnownSet> known_sets();

/// The set that `files`, the contents of the folder or zip `root`, are laid out as.
std::optional<KnownSet> recognise_set(const std::filesystem::path& root, const std::vector<File>& files);

/// Fetches the set's files into `folder` from the publisher, or from the `mirror` address. Files that are already
/// there are kept. Returns the set.
KnownSet download_set(std::string_view name, const std::filesystem::path& folder, std::string_view mirror,
                      Progress& progress);

}  // namespace inkling
