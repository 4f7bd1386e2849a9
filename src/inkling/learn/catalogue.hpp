#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inkling/learn/step.hpp"

namespace inkling {

struct StepOption {
  std::string name;
  /// Null when there is no default; `text` then says what happens without it.
  Json fallback;
  std::string text;
  Settings::Bounds bounds;
  /// The words that it may be.
  std::vector<std::string> choices;
};

class Options;

struct StepEntry {
  /// What a recipe calls it, and what a saved step gives under "step" to be read by `load`.
  std::string name;
  std::string description;
  std::vector<StepOption> options;
  StepPtr (*make)(const Options& options);
  FittedPtr (*load)(const Json& saved);
};

/// Every step that a recipe can name.
std::span<const StepEntry> step_catalogue();

/// Null for an unknown name.
const StepEntry* find_step(std::string_view name);

}  // namespace inkling
