#include "inkling/study/study_file.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/io/table.hpp"
#include "inkling/study/modalities.hpp"
#include "inkling/study/scale_columns.hpp"

namespace inkling {
namespace {

constexpr int newest_study_version = 1;

void check_study_keys(const Settings& file) {
  if (const int version = file["version"].integer_or(1, {.min = 1}); version > newest_study_version) {
    file["version"].fail(
        fmt::format("this study file is from a newer release: its version is {}, and this Inkling reads up to {}. "
                    "Upgrade to use it.",
                    version, newest_study_version));
  }
  file.allow_only({"version", "name", "credit", "simulated", "language", "timezone", "encoding", "date_order",
                   "participants", "outcome", "data", "scales", "public"});
  file["participants"].allow_only({"file", "format", "worksheet", "id", "visit", "date", "window_days", "missing",
                                   "covariates", "categorical", "labels", "ignore", "include", "ignore_leading_zeros",
                                   "encoding", "date_order"});
  file["outcome"].allow_only({"column", "positive", "type", "bands", "visit", "predictors_from"});
  if (file["data"].items().empty()) {
    file.fail("the study has no data. Add a [[data]] entry with its `kind` and `files`.");
  }
  if (file["outcome"].present() && !file["participants"].present()) {
    file["outcome"].fail("an outcome needs a participant sheet. Add [participants] with its `file` and `id`.");
  }
}

/// An entry's setting, or else the study's.
Settings own_or_study(const Settings& entry, const Settings& study, std::string_view key) {
  return entry[key].present() ? entry[key] : study[key];
}

std::string encoding_for(const Settings& entry, const Settings& study, const Overrides& overrides) {
  return overrides.encoding.empty() ? own_or_study(entry, study, "encoding").text_or("") : overrides.encoding;
}

DateOrder date_order_for(const Settings& entry, const Settings& study) {
  const Settings order = own_or_study(entry, study, "date_order");
  if (!order.present()) return DateOrder::unknown;
  return order.choice({"dmy", "mdy"}) == "dmy" ? DateOrder::day_first : DateOrder::month_first;
}

std::vector<Pattern> patterns_in(const Settings& setting) {
  std::vector<Pattern> patterns;
  for (const Settings& item : setting.items()) patterns.emplace_back(item);
  if (patterns.empty()) patterns.emplace_back(setting);
  return patterns;
}

DateOrder date_order_in_names(const std::vector<FoundFile>& files) {
  std::vector<std::string> dates;
  for (const FoundFile& found : files) {
    if (found.match.fields.contains("date")) dates.push_back(found.match.fields.at("date"));
  }
  return settle_date_order(dates);
}

Origin origin_in_path(const FoundFile& found, const Settings& entry, DateOrder order) {
  const auto field = [&](const char* name) {
    const auto value = found.match.fields.find(name);
    return value == found.match.fields.end() ? entry[name].text_or("") : std::string(trim(value->second));
  };
  Origin origin{field("participant"), field("visit"), field("session"), field("task"), field("device")};
  if (const std::string date = field("date"); !date.empty()) {
    const auto time = parse_timestamp(date, order);
    if (!time) {
      throw DataError({found.file.name()},
                      fmt::format("the date {} in this name could be day first or month first. Set "
                                  "date_order = \"dmy\" or \"mdy\" in the study file.",
                                  date));
    }
    origin.start = time->local;
  }
  return origin;
}

class StudyLoader {
 public:
  StudyLoader(const Settings& file, const std::filesystem::path& folder, const Overrides& overrides)
      : folder_(folder), overrides_(overrides) {
    study_ = {.name = file["name"].text_or(""),
              .simulated = file["simulated"].flag_or(false),
              .credit = file["credit"].text_or(""),
              .settings = with_overrides(file, overrides)};
    not_data_.insert(identity(file.place().file));
  }

  Study load() && {
    if (study_.participants().present()) read_participants();
    std::vector<std::string> kinds;
    for (const Modality* modality : modalities()) kinds.push_back(modality->kind);
    kinds.emplace_back(table_kind);
    for (const Settings& entry : study_.settings["data"].items()) {
      if (!entry["kind"].present()) entry.fail(fmt::format("this entry has no `kind`. {}", suggest("", kinds)));
      if (const Modality* modality = find_modality(entry["kind"].choice(kinds))) {
        add_entry(*modality, entry);
      } else {
        add_table(entry);
      }
    }
    add_scales(study_, folder_);
    return std::move(study_);
  }

 private:
  static std::filesystem::path identity(const std::filesystem::path& path) {
    return std::filesystem::absolute(path).lexically_normal();
  }

  Sheet read_lines(const Settings& settings, const Settings& files) {
    const std::vector<FoundFile> found = find_files(patterns_in(files), folder_);
    for (const FoundFile& one : found) not_data_.insert(identity(one.file.path()));
    return read_sheet_lines(found, {settings, encoding_for(settings, study_.settings, overrides_),
                                    date_order_for(settings, study_.settings), study_.ignores_leading_zeros(),
                                    study_.outcome()["column"].texts()});
  }

  void read_participants() {
    const Settings settings = study_.participants();
    study_.sheet = merge_visits(read_lines(settings, settings["file"]), settings["covariates"].texts());
    study_.sheet.require_all(settings["ignore"]);
    if (settings["window_days"].present() && !study_.sheet.has_dates) {
      settings["window_days"].fail("a window needs dated visits. Name the sheet's `date` column.");
    }
  }

  void add_table(Settings entry) {
    entry.allow_only(
        {"kind", "files", "worksheet", "id", "visit", "date", "missing", "ignore", "encoding", "date_order"});
    MeasureSheet table{.ignore = entry["ignore"].texts()};
    const bool id_in_path = std::ranges::any_of(entry["files"].texts(), [](const std::string& pattern) {
      return pattern.find("{participant}") != std::string::npos;
    });
    if (!entry["id"].present() && !id_in_path && study_.participants()["id"].present()) {
      entry = entry.with("id", study_.participants()["id"].json());
    }
    table.lines = read_lines(entry, entry["files"]);
    table.lines.require_all(entry["ignore"]);
    table.ignore.insert(table.ignore.end(), overrides_.ignore.begin(), overrides_.ignore.end());
    study_.tables.push_back(std::move(table));
  }

  void check_entry(const Modality& modality, const Settings& entry, const std::vector<Pattern>& patterns) const {
    std::vector<std::string> keys{"kind",   "files", "format",   "columns",  "task",
                                  "device", "visit", "encoding", "timezone", "date_order"};
    for (const Option& option : modality.options) {
      keys.push_back(option.name);
      if (holds_for_whole_kind(option)) continue;
      keys.push_back(option.name + "_column");
      if (const Settings column = entry[keys.back()]; column.present())
        study_.sheet.column(column.text(), column.place());
    }
    entry.allow_only(keys);
    const std::vector<std::string> fields{"participant", "visit", "date", "task", "device", "session"};
    for (const Pattern& pattern : patterns) {
      for (const std::string& field : pattern.fields()) {
        if (std::ranges::find(fields, field) != fields.end()) continue;
        pattern.setting().fail(fmt::format("there is no field {{{}}}. {}", field, suggest(field, fields)));
      }
    }
  }

  void check_alike(const DataEntry& entry) const {
    const auto first = std::ranges::find(study_.entries, entry.modality, &DataEntry::modality);
    if (first == study_.entries.end()) return;
    for (const Option& option : entry.modality->options) {
      const Settings own = entry.source.options[option.name];
      if (!holds_for_whole_kind(option) || own.json() == first->source.options[option.name].json()) continue;
      own.fail(fmt::format("`{}` holds for all of a study's {} data. Set it alike in each of their entries.",
                           option.name, entry.modality->kind));
    }
  }

  void add_entry(const Modality& modality, const Settings& settings) {
    const std::vector<Pattern> patterns = patterns_in(settings["files"]);
    check_entry(modality, settings, patterns);
    DataEntry entry{&modality, source_for(modality, study_.settings, settings, overrides_)};
    entry.source.folder = folder_;
    entry.source.in_study = true;
    check_alike(entry);
    const Format* format = nullptr;
    if (settings["format"].present()) {
      format =
          &*std::ranges::find(modality.formats, settings["format"].choice(names_in(modality.formats)), &Format::name);
    }

    const std::vector<FoundFile> files = find_files(patterns, folder_, [&](std::string_view id) {
      return !study_.sheet.rows_of(study_.ignores_leading_zeros() ? without_leading_zeros(id) : id).empty();
    });
    const DateOrder order =
        entry.source.date_order == DateOrder::unknown ? date_order_in_names(files) : entry.source.date_order;
    for (const FoundFile& found : files) {
      if (not_data_.contains(identity(found.file.path()))) continue;
      entry.files.push_back({found.file, origin_in_path(found, settings, order), format, found.match.swept});
    }
    study_.entries.push_back(std::move(entry));
  }

  const std::filesystem::path& folder_;
  const Overrides& overrides_;
  Study study_;
  std::set<std::filesystem::path> not_data_;
};

}  // namespace

Settings with_overrides(Settings settings, const Overrides& overrides) {
  if (!overrides.language.empty()) settings = settings.with("language", overrides.language);
  if (!overrides.timezone.empty()) settings = settings.with("timezone", overrides.timezone);
  if (!overrides.encoding.empty()) settings = settings.with("encoding", overrides.encoding);
  if (!overrides.covariates.empty()) {
    std::vector<std::string> names = overrides.covariates;
    std::erase_if(names, [](const std::string& name) { return name.empty() || name == "none"; });
    settings = settings.with("participants", settings["participants"].with("covariates", names).json());
  }
  Settings outcome = settings["outcome"];
  if (!overrides.outcomes.empty() && overrides.outcomes != outcome["column"].texts()) {
    for (const char* key : {"positive", "type", "bands"}) outcome = outcome.with(key, nullptr);
    outcome = outcome.with("column", overrides.outcomes);
  }
  if (!overrides.positive.empty()) outcome = outcome.with("positive", overrides.positive);
  if (overrides.classes) outcome = outcome.with("type", "classes");
  return settings.with("outcome", outcome.json());
}

Source source_for(const Modality& modality, const Settings& study, Settings entry, const Overrides& overrides) {
  const auto set_option = [&](const std::string& name, Json value) {
    if (std::ranges::find(modality.options, name, &Option::name) == modality.options.end()) return;
    entry = entry.with(name, std::move(value)).with(name + "_column", nullptr);
  };
  if (!overrides.speakers.empty()) {
    set_option("speaker", overrides.speakers.size() == 1 ? Json(overrides.speakers[0]) : Json(overrides.speakers));
  }
  if (!overrides.dictionary.empty()) set_option("dictionary", std::filesystem::absolute(overrides.dictionary).string());

  Source source{
      .language = study["language"].text_or(""),
      .timezone = overrides.timezone.empty() ? own_or_study(entry, study, "timezone").text_or("") : overrides.timezone,
      .encoding = encoding_for(entry, study, overrides),
      .date_order = date_order_for(entry, study),
      .options = entry};
  for (const std::string& ours : entry["columns"].keys()) source.columns[ours] = entry["columns"][ours].text();
  return source;
}

Study load_study(const Settings& file, const std::filesystem::path& folder, const Overrides& overrides) {
  check_study_keys(file);
  return StudyLoader(file, folder, overrides).load();
}

}  // namespace inkling
