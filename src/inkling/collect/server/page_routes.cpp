#include <array>

#include "inkling/base/resources.hpp"
#include "inkling/collect/server/routes.hpp"

namespace inkling::collect {
namespace {

struct Asset {
  std::string_view path;
  std::string_view file;
  std::string_view type;
};

/// The same for every study, and free of its data.
constexpr auto assets = std::to_array<Asset>({
    {"/", "web/coordinator/index.html", "text/html"},
    {"/coordinator.js", "bundles/coordinator.js", "text/javascript"},
    {"/coordinator.css", "web/coordinator/style.css", "text/css"},
    {"/qr.js", "charts/uqr.js", "text/javascript"},
    {"/take-part", "web/participant/index.html", "text/html"},
    {"/participant.js", "bundles/participant.js", "text/javascript"},
    {"/participant.css", "web/participant/style.css", "text/css"},
});

HttpResponse show_asset(const Call& call) {
  const Asset& asset = *std::ranges::find(assets, call.request.path, &Asset::path);
  return {.type = std::string(asset.type) + "; charset=utf-8", .body = std::string(resource(asset.file))};
}

HttpResponse get_windows_recorder(const Call& call) {
  const std::filesystem::path file = call.site.store.folder() / windows_recorder_name;
  if (!std::filesystem::exists(file)) throw Refusal(Status::not_found, "This study offers no recorder for Windows.");
  return {.type = "application/octet-stream", .body = read_file(file)};
}

}  // namespace

std::vector<Route> page_routes() {
  std::vector<Route> pages;
  pages.reserve(assets.size() + 1);
  for (const Asset& asset : assets) pages.push_back({"GET", asset.path, show_asset, Access::anyone});
  pages.push_back({"GET", "/inkling-recorder.exe", get_windows_recorder, Access::anyone});
  return pages;
}

}  // namespace inkling::collect
