#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "inkling/dataset/modality.hpp"

namespace inkling {

/// Whether the format's files are parts of an export that has the same file names for everyone.
bool is_export_format(const Format& format);

/// Whose each of these files is, where no study says so: "P01" for P01.zip/Takeout/Fitbit/.../steps.json. Files of
/// different exports never share a name, whatever their folders are called.
std::vector<std::string> owners_of_exports(std::span<const std::filesystem::path> files);

}  // namespace inkling
