#include "inkling/study/cohort/selection.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inkling/base/text.hpp"
#include "inkling/io/table.hpp"
#include "inkling/study/spec/modalities.hpp"

namespace inkling {
namespace {

struct Medium {
  std::string_view kind;
  std::string_view name;
  /// The one of `Recording::notes` that tells it, and its value there.
  const char* note;
  double value;
  std::string_view phrase;
  /// The key of a `[[data]]` entry that states it.
  std::string_view key;
};

constexpr std::array all_media{
    Medium{"typing", "physical", "touch keyboard", 0, "typing on a physical keyboard", "keyboard"},
    Medium{"typing", "touch", "touch keyboard", 1, "typing on a touchscreen", "keyboard"},
    Medium{"text", "written", "spoken", 0, "written text", "medium"},
    Medium{"text", "spoken", "spoken", 1, "speech", "medium"},
};

std::string medium_phrase(const std::string& kind, const std::string& name) {
  const auto* const medium = std::ranges::find(all_media, name, &Medium::name);
  if (medium != all_media.end()) return std::string(medium->phrase);
  return fmt::format("{} whose `{}` the study file does not state", kind,
                     std::ranges::find(all_media, kind, &Medium::kind)->key);
}

std::string media_phrase(const std::string& kind, const std::vector<std::string>& names) {
  std::vector<std::string> phrases;
  phrases.reserve(names.size());
  for (const std::string& name : names) phrases.push_back(medium_phrase(kind, name));
  return list_of(phrases);
}

bool allows(const std::vector<std::string>& names, const std::string& name) {
  return names.empty() || std::ranges::count(names, column_key(name), column_key) > 0;
}

/// Leaves each person's sorts that `names` allows. False, with nothing removed, where that would leave nobody any.
bool narrow(std::vector<Inventory>& people, std::string Sort::* field, const std::vector<std::string>& names) {
  const auto allowed = [&](const auto& item) { return allows(names, item.first.*field); };
  if (std::ranges::none_of(people, [&](const Inventory& own) { return std::ranges::any_of(own, allowed); }))
    return false;
  for (Inventory& own : people) std::erase_if(own, std::not_fn(allowed));
  return true;
}

/// That of the most people first, and then that with the most data.
std::vector<std::string> media_among(const std::vector<Inventory>& people) {
  std::map<std::string, std::pair<int, double>> sizes;
  std::vector<std::string> names;
  for (const Inventory& own : people) {
    std::set<std::string> counted;
    for (const auto& [sort, amount] : own) {
      if (!sizes.contains(sort.medium)) names.push_back(sort.medium);
      sizes[sort.medium].first += counted.insert(sort.medium).second ? 1 : 0;
      sizes[sort.medium].second += amount;
    }
  }
  std::ranges::stable_sort(names, std::greater{}, [&](const std::string& name) { return sizes.at(name); });
  return names;
}

void settle_media(Settled& settled, const std::string& kind, const std::vector<std::string>& present) {
  std::vector<std::string>& media = settled.selection.media;
  if (std::exchange(settled.selection.apart, false)) {
    if (present != std::vector<std::string>{""}) media = present;
    settled.differs |= present.size() > 1;
    return;
  }
  if (media.size() != 1 || std::ranges::count(present, media[0]) > 0) return;
  const Medium& wanted = *std::ranges::find(all_media, media[0], &Medium::name);
  if (std::ranges::count(present, "") > 0) {
    settled.substitutes.push_back(
        fmt::format("The recipe is meant for {}, and this study does not say whether that is what it has. State "
                    "`{}` in its [[data]] entry, as in {} = \"{}\".",
                    wanted.phrase, wanted.key, wanted.key, wanted.name));
    return;
  }
  settled.substitutes.push_back(fmt::format("The recipe is meant for {}. This study has none, so it was run on {}.",
                                            wanted.phrase, media_phrase(kind, present)));
  media = present;
  settled.differs = true;
}

}  // namespace

Selections read_selections(const Settings& data) {
  std::map<std::string, std::vector<std::string>> media;
  for (const Medium& medium : all_media) media[std::string(medium.kind)].emplace_back(medium.name);
  Selections selections;
  data["use"].allow_only(kinds_of_data());
  for (const std::string& kind : data["use"].keys()) {
    const Settings table = data["use"][kind];
    std::vector<std::string> keys{"tasks", "devices"};
    if (media.contains(kind)) keys.emplace_back("medium");
    table.allow_only(keys);
    Selection& selection = selections[kind];
    selection.tasks = table["tasks"].texts();
    selection.devices = table["devices"].texts();
    if (table["medium"].present()) selection.media = {table["medium"].choice(media.at(kind))};
  }
  std::vector<std::string> divisible;
  divisible.reserve(media.size());
  for (const auto& [kind, names] : media) divisible.push_back(kind);
  for (const Settings& kind : data["apart"].items()) {
    Selection& selection = selections[kind.choice(divisible)];
    selection.apart = selection.media.empty();
  }
  return selections;
}

std::string medium_of(const Recording& recording) {
  for (const Medium& medium : all_media) {
    const auto note = recording.notes.find(medium.note);
    if (note != recording.notes.end() && note->second == medium.value) return std::string(medium.name);
  }
  return {};
}

void rename_tasks(std::vector<Recording>& recordings, const Selection& selection,
                  const std::map<std::string, std::vector<std::string>>& study_tasks) {
  for (Recording& recording : recordings) {
    const auto task = std::ranges::find_if(selection.tasks, [&](const std::string& name) {
      const auto own = study_tasks.find(name);
      return own != study_tasks.end() && !own->second.empty() && allows(own->second, recording.origin.task);
    });
    if (task != selection.tasks.end()) recording.origin.task = *task;
  }
}

std::string select_recordings(std::vector<Recording>& recordings, const std::string& kind, const Selection& selection,
                              bool for_model, Quality& quality) {
  if (recordings.empty()) return {};
  quality.drop("recording of a task that is not used", std::erase_if(recordings, [&](const Recording& recording) {
                 return !allows(selection.tasks, recording.origin.task);
               }));
  if (recordings.empty()) return fmt::format("none of the tasks {}", list_of(selection.tasks));
  quality.drop("recording from a device that is not used", std::erase_if(recordings, [&](const Recording& recording) {
                 return !allows(selection.devices, recording.origin.device);
               }));
  if (recordings.empty()) return fmt::format("no {} data from {}", kind, fmt::join(selection.devices, " or "));

  std::vector<std::string> media = selection.media;
  if (media.size() == 1 && std::ranges::count(recordings, media[0], medium_of) == 0) media = {""};
  const std::string first = medium_of(recordings.front());
  std::erase_if(recordings, [&](const Recording& recording) {
    const std::string medium = medium_of(recording);
    if (allows(media, medium)) return false;
    quality.drop("recording of " + medium_phrase(kind, medium));
    return true;
  });
  if (!recordings.empty()) return {};
  const std::string wanted = media_phrase(kind, selection.media);
  if (!for_model) return "no " + wanted;
  return fmt::format("the model was trained on {}, not on {}", wanted, medium_phrase(kind, first));
}

Inventory inventory_of(const std::vector<Recording>& recordings) {
  Inventory inventory;
  for (const Recording& recording : recordings) {
    if (recording.amount > 0)
      inventory[{medium_of(recording), recording.origin.task, recording.origin.device}] += recording.amount;
  }
  return inventory;
}

Settled settle(Selection asked, const std::string& kind, std::vector<Inventory> people) {
  Settled settled{std::move(asked)};
  Selection& selection = settled.selection;
  if (std::ranges::all_of(people, &Inventory::empty)) return settled;
  if (!narrow(people, &Sort::task, selection.tasks)) {
    settled.substitutes.push_back(
        fmt::format("The recipe is meant for the tasks {}. This study has none of those names, so it was run on all "
                    "of its {} data. To match them, add to the study file: [tasks] {} = \"YOUR TASK\".",
                    list_of(selection.tasks), kind, selection.tasks[0]));
    selection.tasks.clear();
  }
  if (!narrow(people, &Sort::device, selection.devices)) {
    settled.substitutes.push_back(
        fmt::format("The recipe is meant for data from {}. This study has none, so it was run on every device.",
                    fmt::join(selection.devices, " or ")));
    selection.devices.clear();
  }
  settled.differs = !settled.substitutes.empty();
  std::vector<std::string> lacking = selection.tasks;
  for (const Inventory& own : people) {
    for (const auto& [sort, amount] : own)
      std::erase_if(lacking, [&task = sort.task](const std::string& name) { return allows({name}, task); });
  }
  if (!lacking.empty()) {
    settled.substitutes.push_back(
        fmt::format("Of the recipe's tasks, this study lacks {}. If they go by other names, add to the study file: "
                    "[tasks] {} = \"YOUR TASK\".",
                    list_of(lacking), lacking[0]));
  }
  settle_media(settled, kind, media_among(people));
  return settled;
}

}  // namespace inkling
