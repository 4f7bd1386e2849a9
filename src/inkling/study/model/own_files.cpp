#include "inkling/study/model/own_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "inkling/io/hash.hpp"
#include "inkling/text/modality.hpp"

namespace inkling {
namespace {

const std::map<std::string, std::vector<std::string>> sets_shaped_by{{"dictionary", {"categories"}},
                                                                     {"parser", {"categories", "grammar"}}};

const Source* text_source(const Study& study) {
  const auto entry = std::ranges::find(study.entries, &text_modality(), &DataEntry::modality);
  return entry == study.entries.end() ? nullptr : &entry->source;
}

}  // namespace

OwnFiles own_files_of(const Study& study, const Request& request) {
  OwnFiles files;
  const Source* source = text_source(study);
  for (const auto& [setting, sets] : sets_shaped_by) {
    if (!source || !source->options[setting].present()) continue;
    if (std::ranges::find_first_of(request.sets, sets) == request.sets.end()) continue;
    files[setting] = hash_of(File::on_disk(source->folder / source->options[setting].text()).bytes());
  }
  return files;
}

void require_own_files(const OwnFiles& in_training, const Study& study, const Request& request) {
  if (!text_source(study)) return;
  const OwnFiles now = own_files_of(study, request);
  for (const auto& [setting, sets] : sets_shaped_by) {
    if (!in_training.contains(setting) && now.contains(setting)) {
      throw DataError(
          fmt::format("The model was trained without a `{}` of your own. Leave that setting out.", setting));
    }
    if (in_training.contains(setting) && (!now.contains(setting) || now.at(setting) != in_training.at(setting))) {
      throw DataError(
          fmt::format("The model was trained with a {0} of your own. Set `{0}` to that same file.", setting));
    }
  }
}

}  // namespace inkling
