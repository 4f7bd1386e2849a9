#include <algorithm>
#include <array>

#include "inkling/base/text.hpp"
#include "inkling/wearable/formats/formats.hpp"

namespace inkling {
namespace {

bool is_part_of_every_export(const std::filesystem::path& folder) {
  constexpr auto names = std::to_array<std::string_view>({"apple_health_export", "export.zip", "takeout", "fitbit",
                                                          "global export data", "physical activity", "sleep", "."});
  return std::ranges::find(names, fold(folder.filename().string())) != names.end();
}

bool is_export_extra(const File& file, std::string_view head, const Source&) {
  const std::string path = file.path().generic_string();
  const auto is_under = [&](const char* folder) { return path.find(folder) != std::string::npos; };
  return head.find("<ClinicalDocument") != std::string_view::npos || file.extension() == ".gpx" ||
         std::ranges::any_of(std::array{"apple_health_export/", "Takeout/Fitbit/", "Takeout/archive_browser.html",
                                        "Global Export Data/", "MyFitbitData/"},
                             is_under);
}

std::vector<Recording> pass_over(const File&, const Source&, Quality&) { return {}; }

}  // namespace

std::string owner_of_export(const File& file, const Source& source) {
  if (source.in_study) return {};
  std::filesystem::path folder = file.path().parent_path();
  while (is_part_of_every_export(folder)) folder = folder.parent_path();
  const std::string name = (folder.extension() == ".zip" ? folder.stem() : folder.filename()).string();
  return name.empty() || name == ".." ? "export" : name;
}

Format export_extras_format() {
  return {"export-extras", "The other files of an Apple Health or Takeout export, which are passed over",
          is_export_extra, pass_over};
}

}  // namespace inkling
