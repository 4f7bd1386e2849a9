#include "inkling/base/resources.hpp"

#include <map>
#include <stdexcept>

#include <fmt/format.h>

/// Made by cmake/embed.cmake.
extern "C" const void* inkling_embedded_files();

namespace inkling {
namespace {

struct EmbeddedFile {
  const char* path;
  const char* begin;
  const char* end;
};

const std::map<std::string_view, std::string_view>& files() {
  static const auto by_path = [] {
    std::map<std::string_view, std::string_view> all;
    for (const auto* file = static_cast<const EmbeddedFile*>(inkling_embedded_files()); file->path; ++file) {
      all.emplace(file->path, std::string_view(file->begin, file->end));
    }
    return all;
  }();
  return by_path;
}

}  // namespace

std::optional<std::string_view> find_resource(std::string_view path) {
  const auto found = files().find(path);
  if (found == files().end()) return std::nullopt;
  return found->second;
}

std::string_view resource(std::string_view path) {
  if (const auto found = find_resource(path)) return *found;
  throw std::logic_error(fmt::format("{} is not built in", path));
}

std::vector<std::string> resource_names(std::string_view folder, std::string_view extension) {
  const std::string prefix = fmt::format("{}/", folder);
  std::vector<std::string> names;
  for (const auto& [path, bytes] : files()) {
    if (path.starts_with(prefix) && path.ends_with(extension)) {
      names.emplace_back(path.substr(prefix.size(), path.size() - prefix.size() - extension.size()));
    }
  }
  return names;
}

}  // namespace inkling
