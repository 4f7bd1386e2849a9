#include "inkling/study/study.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/io/toml.hpp"
#include "inkling/study/bare_files.hpp"
#include "inkling/study/known_sets.hpp"
#include "inkling/study/modalities.hpp"
#include "inkling/study/rule.hpp"
#include "inkling/study/study_file.hpp"
#include "inkling/study/visits.hpp"

namespace inkling {
namespace {

/// The input itself, or the study file at the top of a folder or a zip.
std::optional<File> study_file_at(const std::filesystem::path& input) {
  const std::filesystem::path inside = input / study_file_name;
  if (std::filesystem::is_directory(input)) {
    return std::filesystem::exists(inside) ? std::optional(File::on_disk(inside)) : std::nullopt;
  }
  const std::string extension = fold(input.extension().string());
  if (extension == ".toml") return File::on_disk(input);
  if (extension != ".zip") return std::nullopt;
  const std::vector<File> members = list_archive(File::on_disk(input));
  const auto found = std::ranges::find(members, inside, &File::path);
  return found == members.end() ? std::nullopt : std::optional(*found);
}

Study open_inputs(const std::vector<std::filesystem::path>& inputs, const Overrides& overrides) {
  for (const std::filesystem::path& input : inputs) {
    const auto file = study_file_at(input);
    if (!file) continue;
    if (inputs.size() > 1) {
      throw UsageError(fmt::format("{} describes a whole study, so give it alone.", file->name()));
    }
    if (!overrides.id.empty()) {
      throw UsageError(fmt::format("--id is for a plain table. In {}, set `id` under [participants].", file->name()));
    }
    return load_study(parse_toml(file->text(), file->name()), file->path().parent_path(), overrides);
  }
  if (!overrides.id.empty()) return study_of_plain_tables(inputs, overrides);
  if (inputs.size() == 1 && !overrides.table) {
    if (const auto set = recognise_set(inputs[0], list_files(inputs[0]))) {
      return load_study(set->settings, inputs[0], overrides);
    }
  }
  if (!overrides.outcomes.empty()) {
    throw UsageError(
        "--outcome needs --id, the column that says whose each row is, so that nobody is split across folds.");
  }
  return study_of_bare_files(inputs, overrides);
}

void copy_settings(const Settings& from, std::initializer_list<const char*> keys, Json& to) {
  for (const char* key : keys) {
    if (from[key].present()) to[key] = from[key].json();
  }
}

}  // namespace

Study open_study(const std::vector<std::filesystem::path>& inputs, const Overrides& overrides) {
  if (inputs.empty()) throw UsageError("name a study file, a folder or data files.");
  Study study = open_inputs(inputs, overrides);
  study.narrowing = Settings(overrides.include, "--include");
  study.outcome_is_chosen = !overrides.outcomes.empty() || !overrides.positive.empty();
  return study;
}

std::vector<std::string> kinds_in(const Study& study) {
  std::vector<std::string> kinds;
  for (const Modality* modality : modalities()) {
    if (std::ranges::find(study.entries, modality, &DataEntry::modality) != study.entries.end()) {
      kinds.push_back(modality->kind);
    }
  }
  if (study.plain || !study.tables.empty()) kinds.emplace_back(table_kind);
  return kinds;
}

Json shareable_settings(const Study& study) {
  Json shared = Json::object();
  copy_settings(study.settings, {"language", "timezone", "date_order"}, shared);
  copy_settings(study.participants(), {"covariates", "missing"}, shared);
  if (study.sheet.has_dates) shared["window_days"] = window_days(study);
  const Rule rule({study.participants()["include"], study.narrowing}, study.sheet, study.ignores_leading_zeros());
  if (!rule.shareable().empty()) shared["include"] = rule.shareable();
  if (study.outcome().present()) {
    copy_settings(study.outcome(), {"column", "positive", "type", "bands", "visit", "predictors_from"},
                  shared["outcome"]);
  }
  for (const DataEntry& entry : study.entries) {
    Json data{{"kind", entry.modality->kind}};
    copy_settings(entry.source.options, {"format", "task", "device", "visit"}, data);
    for (const Option& option : entry.modality->options) {
      // Text may be a speaker's name or a path.
      const Json value = entry.source.options[option.name].json();
      if (value.is_number() || value.is_boolean()) {
        data[option.name] = value;
      } else if (!value.is_null() || entry.source.options[option.name + "_column"].present()) {
        data[option.name] = "(set)";
      }
    }
    shared["data"].push_back(std::move(data));
  }
  if (study.plain || !study.tables.empty()) shared["data"].push_back({{"kind", table_kind}});
  return shared;
}

}  // namespace inkling
