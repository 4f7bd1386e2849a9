#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inkling {

/// A file built into the program, by its path in the repository: "recipes/default.toml". Aligned to 64 bytes.
std::optional<std::string_view> find_resource(std::string_view path);

/// As `find_resource`, for a file that must be there.
std::string_view resource(std::string_view path);

/// The sorted names, without folder and extension, of the built-in files `folder/<name><extension>`.
std::vector<std::string> resource_names(std::string_view folder, std::string_view extension);

}  // namespace inkling
