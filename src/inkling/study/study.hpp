#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "inkling/base/json.hpp"

namespace inkling {

/// The command line's settings. They override the study file's, except that `include` narrows its rule.
struct Overrides {
  std::string include;
  std::string language;
  std::string timezone;
  std::string encoding;
  std::vector<std::string> speakers;
  std::string dictionary;
  /// With `id`, the input is a plain table. Several outcomes are several numeric targets.
  std::string id;
  std::vector<std::string> outcomes;
  std::string positive;
  std::vector<std::string> ignore;
  std::vector<std::string> covariates;
};

struct Study {
  /// From the study file; empty where there is none, since a report holds no file names.
  std::string name;
  /// `simulated = true` in the study file.
  bool simulated = false;
  /// Whom to cite for the data: `credit` in the study file.
  std::string credit;
};

/// Each input is a study file, a folder that holds one, a known public set, or bare files, folders and zips of data.
Study open_study(const std::vector<std::filesystem::path>& inputs, const Overrides& overrides);

/// The settings in force, for results.json: without paths, ids or speakers' names.
Json shareable_settings(const Study& study);

}  // namespace inkling
