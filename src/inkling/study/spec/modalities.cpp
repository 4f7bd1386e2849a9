#include "inkling/study/spec/modalities.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "inkling/audio/modality.hpp"
#include "inkling/scales/modality.hpp"
#include "inkling/text/modality.hpp"
#include "inkling/typing/modality.hpp"
#include "inkling/wearable/modality.hpp"

namespace inkling {

const std::vector<const Modality*>& modalities() {
  static const std::vector<const Modality*> all{
      &typing_modality(),
      &wearable_modality(),
      &scales_modality(),
      &audio_modality(),
      // Last, since it takes any .txt that is nothing else.
      &text_modality(),
  };
  return all;
}

std::vector<std::string> kinds_of_data() {
  std::vector<std::string> kinds;
  for (const Modality* modality : modalities()) kinds.push_back(modality->kind);
  kinds.emplace_back(table_kind);
  return kinds;
}

const Modality* find_modality(std::string_view kind) {
  const auto found = std::ranges::find(modalities(), kind, &Modality::kind);
  return found == modalities().end() ? nullptr : *found;
}

std::string kind_of_set(std::string_view set) {
  if (set == table_kind) return std::string(table_kind);
  std::vector<std::string> known;
  for (const Modality* modality : modalities()) {
    for (const FeatureSet& candidate : modality->sets) {
      if (candidate.name == set) return modality->kind;
      known.push_back(candidate.name);
    }
  }
  known.emplace_back(table_kind);
  throw UsageError(fmt::format("there is no feature set '{}'. {}", set, suggest(set, known)));
}

const Format* recognise(const Modality& modality, const File& file, std::string_view head, const Source& source) {
  const auto found = std::ranges::find_if(modality.formats,
                                          [&](const Format& format) { return format.recognises(file, head, source); });
  return found == modality.formats.end() ? nullptr : &*found;
}

}  // namespace inkling
