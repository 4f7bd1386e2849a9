#include <algorithm>
#include <array>

#include "inkling/wearable/formats/formats.hpp"

namespace inkling {
namespace {

bool is_export_extra(const File& file, std::string_view head, const Source&) {
  const std::string path = file.path().generic_string();
  const auto is_under = [&](const char* folder) { return path.find(folder) != std::string::npos; };
  return head.find("<ClinicalDocument") != std::string_view::npos || file.extension() == ".gpx" ||
         std::ranges::any_of(std::array{"apple_health_export/", "Takeout/Fitbit/", "Takeout/Google Health/",
                                        "Takeout/archive_browser.html", ".zip/Takeout/", "_GoogleData/",
                                        "Global Export Data/", "MyFitbitData/"},
                             is_under);
}

std::vector<Recording> pass_over(const File&, const Source&, Quality&) { return {}; }

}  // namespace

Format export_extras_format() {
  return {"export-extras", "The other files of an Apple Health or Takeout export, which are passed over",
          is_export_extra, pass_over};
}

}  // namespace inkling
