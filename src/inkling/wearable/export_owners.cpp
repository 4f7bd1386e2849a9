#include "inkling/wearable/export_owners.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "inkling/base/text.hpp"

namespace inkling {
namespace {

using ExportPath = std::filesystem::path;

std::string name_of_place(const ExportPath& path) {
  const std::string extension = fold(path.extension().string());
  return (extension == ".zip" || extension == ".xml" ? path.stem() : path.filename()).string();
}

/// Every export has these, so a name further up is better. Who is who does not depend on them.
bool says_nothing(const ExportPath& path) {
  constexpr auto names =
      std::to_array<std::string_view>({"apple_health_export", "export", "fitbit", "google health", "."});
  const std::string name = fold(name_of_place(path));
  return std::ranges::count(names, name) > 0 || name.starts_with("takeout") ||
         path.parent_path().filename() == "apple_health_export";
}

/// An Apple export is one file. A Takeout is a folder with a folder for each section, which may come in parts.
ExportPath root_of_export(const ExportPath& file) {
  if (fold(file.extension().string()) == ".xml") return file;
  ExportPath root = file.parent_path();
  for (ExportPath folder = root; folder.has_relative_path(); folder = folder.parent_path()) {
    const std::string name = fold(name_of_place(folder));
    // Parts are takeout-20260401T101500Z-1-001.zip, and unpack to "Takeout", "Takeout 2" and so on.
    if (name.starts_with("takeout-") && name.size() > 24 && name[23] == 'z')
      return folder.parent_path() / name.substr(0, 24);
    const bool top = name.starts_with("takeout") && name.find_first_not_of(" ()0123456789", 7) == std::string::npos;
    const bool section =
        name.ends_with("_googledata") || name == "global export data" || name == "physical activity" || name == "sleep";
    if (top && fold(name_of_place(folder.parent_path())).starts_with("takeout-")) continue;
    if (top) return folder.parent_path() / "Takeout";
    if (section) root = folder.parent_path();
  }
  return root;
}

bool lies_in(const ExportPath& path, const ExportPath& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// The root's zip, and then the nearest folder with a name of its own, as long as those hold nobody else's.
ExportPath place_of_owner(const ExportPath& root, const std::set<ExportPath>& roots) {
  const auto is_own = [&](const ExportPath& folder) {
    return folder.has_filename() && folder.filename() != ".." &&
           std::ranges::none_of(roots,
                                [&](const ExportPath& other) { return other != root && lies_in(other, folder); });
  };
  const auto is_shared = [&](const ExportPath& folder) {
    return std::ranges::any_of(roots, [&](const ExportPath& other) {
      return other != root && !lies_in(other, folder) && std::ranges::count(other, folder.filename()) > 0;
    });
  };
  ExportPath place = root;
  for (ExportPath folder = root.parent_path(); is_own(folder); folder = folder.parent_path())
    if (fold(folder.extension().string()) == ".zip") place = folder;
  while ((says_nothing(place) || is_shared(place)) && is_own(place.parent_path())) place = place.parent_path();
  return place;
}

}  // namespace

bool is_export_format(const Format& format) {
  return format.name == "apple-health" || format.name.starts_with("fitbit-takeout");
}

std::vector<std::string> owners_of_exports(std::span<const std::filesystem::path> files) {
  std::vector<ExportPath> of_files;
  for (const ExportPath& file : files) of_files.push_back(root_of_export(file.lexically_normal()));
  const std::set<ExportPath> roots(of_files.begin(), of_files.end());
  std::map<ExportPath, ExportPath> places;
  std::map<std::string, int> uses;
  for (const ExportPath& root : roots) ++uses[name_of_place(places[root] = place_of_owner(root, roots))];
  std::vector<std::string> owners;
  for (const ExportPath& root : of_files) {
    const std::string name = name_of_place(places[root]);
    owners.push_back(uses[name] > 1 ? places[root].generic_string() : name);
    if (owners.back().empty()) owners.back() = "export";
  }
  return owners;
}

}  // namespace inkling
