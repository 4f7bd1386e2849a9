#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "inkling/io/toml.hpp"
#include "inkling/wearable/activity.hpp"
#include "inkling/wearable/day.hpp"
#include "inkling/wearable/export_owners.hpp"
#include "inkling/wearable/modality.hpp"
#include "support/testing.hpp"

namespace inkling::testing {

using Row = std::map<std::string, double>;

inline Row activity_of(std::span<const Recording> days, const Source& source = {}) {
  const Measurer measurer = prepare_activity(source);
  const std::vector<double> values = measurer.measure(days).values;
  Row row;
  for (std::size_t i = 0; i < values.size(); ++i) row[measurer.features.at(i).name] = values[i];
  return row;
}

/// Files read as a study reads them.
class Worn {
 public:
  explicit Worn(const std::vector<File>& files, const Source& source = {}) : source_(source) {
    const Modality& modality = wearable_modality();
    std::vector<std::filesystem::path> export_files;
    std::vector<Recording> exported;
    for (const File& file : files) {
      const auto format = std::ranges::find_if(
          modality.formats, [&](const Format& candidate) { return candidate.recognises(file, file.head(), source); });
      if (format == modality.formats.end()) {
        unrecognised.push_back(file.name());
        continue;
      }
      for (Recording& recording : format->read(file, source, quality)) {
        if (recording.origin.participant.empty() && is_export_format(*format)) {
          export_files.push_back(file.path());
          exported.push_back(std::move(recording));
        } else {
          people[recording.origin.participant].push_back(std::move(recording));
        }
      }
    }
    const std::vector<std::string> owners = owners_of_exports(export_files);
    for (std::size_t i = 0; i < owners.size(); ++i) people[owners[i]].push_back(std::move(exported[i]));
    for (auto& [person, recordings] : people) recordings = modality.combine(std::move(recordings), source, quality);
  }

  /// These three are for the first person.
  Row overall() const { return activity_of(first(), source_); }
  Row on(std::string_view date) const {
    for (const Recording& day : first()) {
      if (format_day(day.as<WearDay>().day) == date) return activity_of({&day, 1}, source_);
    }
    ADD_FAILURE() << date << " has no row";
    return {};
  }
  std::vector<std::string> dates() const {
    std::vector<std::string> all;
    for (const Recording& day : first()) all.push_back(format_day(day_of(*day.origin.start)));
    return all;
  }

  std::map<std::string, std::vector<Recording>> people;
  std::vector<std::string> unrecognised;
  Quality quality;

 private:
  std::span<const Recording> first() const {
    return people.empty() ? std::span<const Recording>() : people.begin()->second;
  }

  Source source_;
};

inline Worn worn(const std::string& name, const std::string& text, const Source& source = {}) {
  return Worn({File::in_memory(name, text)}, source);
}

/// From the keys of a `[[data]]` entry.
inline Source source_of(std::string_view toml) {
  Source source{.in_study = true, .options = parse_toml(toml, "study.toml")};
  for (const std::string& ours : source.options["columns"].keys()) {
    source.columns[ours] = source.options["columns"][ours].text();
  }
  return source;
}

}  // namespace inkling::testing
