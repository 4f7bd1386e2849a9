#pragma once

#include <map>
#include <string>
#include <vector>

#include "inkling/base/json.hpp"
#include "inkling/base/settings.hpp"
#include "inkling/dataset/modality.hpp"

namespace inkling {

/// Which recordings of one kind of data a recipe or a saved model uses. An empty list allows all.
struct Selection {
  /// "physical" or "touch" for typing, "spoken" or "written" for text, and "" where the files do not say.
  /// Several are measured apart, and only the first gives words and windows.
  std::vector<std::string> media;
  std::vector<std::string> tasks;
  std::vector<std::string> devices;
  /// Asks `settle` to list the study's own media.
  bool apart = false;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Selection, media, tasks, devices)

/// By kind of data.
using Selections = std::map<std::string, Selection>;

/// From `use` and `apart` in a recipe's `[data]`.
Selections read_selections(const Settings& data);

std::string medium_of(const Recording& recording);

/// Gives the selection's tasks to the recordings that the study's `[tasks]` says are those.
void rename_tasks(std::vector<Recording>& recordings, const Selection& selection,
                  const std::map<std::string, std::vector<std::string>>& study_tasks);

/// Leaves what is selected of one person's recordings, and counts the rest in `quality`. Those of unstated medium stand
/// in for a single one that the person lacks. Where nothing is left, it says why: `for_model` in a model's words.
std::string select_recordings(std::vector<Recording>& recordings, const std::string& kind, const Selection& selection,
                              bool for_model, Quality& quality);

struct Sort {
  std::string medium;
  std::string task;
  std::string device;

  auto operator<=>(const Sort&) const = default;
};

/// How much of each sort one person has.
using Inventory = std::map<Sort, double>;

Inventory inventory_of(const std::vector<Recording>& recordings);

struct Settled {
  Selection selection;
  /// Whether it gives other measures than the selection that was asked for.
  bool differs = false;
  /// Sentences on the data that stand in for what the recipe asks for.
  std::vector<std::string> substitutes;
};

/// The selection that suits these people: what nobody has gives way to what they do have.
Settled settle(Selection asked, const std::string& kind, std::vector<Inventory> people);

}  // namespace inkling
