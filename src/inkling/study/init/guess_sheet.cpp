#include "inkling/study/init/guess_sheet.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inkling/base/text.hpp"
#include "inkling/io/table.hpp"
#include "inkling/study/sheet.hpp"
#include "inkling/study/usual_columns.hpp"

namespace inkling {
namespace {

using UsualNames = std::vector<std::string>;

const UsualNames usual_ids{"participant_id", "participant", "id",  "record_id", "subject_id",
                           "subject",        "patient_id",  "pid", "study_id"};
const UsualNames usual_outcomes{"group", "diagnosis", "dx", "outcome", "label", "class", "condition", "status"};

/// The column of the first name that the sheet has; a name that ends in `_` matches a start.
std::string usual_column(const std::vector<std::string>& header, const UsualNames& names) {
  for (const std::string& name : names) {
    for (const std::string& column : header) {
      const std::string key = column_key(column);
      if (key == name || (name.ends_with('_') && (key + '_').starts_with(name))) return column;
    }
  }
  return {};
}

std::vector<std::string> likely_covariates(const std::vector<std::string>& header) {
  // Not any name that starts with age: only patients have an age at onset.
  const std::vector<std::pair<std::string, UsualNames>> kinds{
      {"age", {"age_at_visit", "age_at_baseline", "age_at_enrolment", "age_at_enrollment", "age_at_consent"}},
      {"sex", {"sex_at_birth"}},
      {"education", {"education_"}},
      {"site", {}}};
  std::vector<std::string> covariates;
  for (const auto& [kind, other_names] : kinds) {
    const auto found = std::ranges::find(header, kind, usual_covariate);
    std::string name = found == header.end() ? usual_column(header, other_names) : *found;
    if (!name.empty()) covariates.push_back(std::move(name));
  }
  return covariates;
}

bool means_healthy(const std::string& label) {
  constexpr std::array words{"control", "controls", "ctrl", "ctl", "healthy", "healthy_control", "hc",
                             "h",       "c",        "cn",   "nc",  "normal",  "negative",        "intact"};
  return std::ranges::find(words, column_key(label)) != words.end() || truth_of(label) == false;
}

std::string likely_outcome(const Sheet& sheet, const std::vector<std::string>& header,
                           const std::vector<std::string>& covariates) {
  if (std::string named = usual_column(header, usual_outcomes); !named.empty()) {
    return named;
  }
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const auto labels = sheet.labels(column);
    const bool has_controls =
        std::ranges::any_of(labels, [](const auto& label) { return means_healthy(label.second); });
    if (labels.size() >= 2 && labels.size() <= 4 && has_controls && !sheet.numeric(column) &&
        std::ranges::count(covariates, sheet.columns[column].name) == 0) {
      return sheet.columns[column].name;
    }
  }
  return usual_column(header, {"moca", "moca_total", "mmse", "mmse_total", "updrs_"});
}

void draft_outcome(const Sheet& sheet, const std::string& name, StudyDraft& draft) {
  if (name.empty() || !sheet.find(name)) {
    draft.text +=
        "\n# [outcome]\n# column = \"group\"  # two classes, several classes, or a number\n# positive = \"MCI\"\n";
    draft.guesses.emplace_back("No column looks like an outcome: fill in [outcome] before `inkling run`.");
    return;
  }
  draft.text += fmt::format("\n[outcome]\ncolumn = {}  # two classes, several classes, or a number\n", toml_text(name));
  const std::size_t column = *sheet.find(name);
  std::vector<std::string> labels;
  for (const auto& [key, label] : sheet.labels(column)) labels.push_back(label);
  if (labels.size() < 2 || (sheet.numeric(column) && labels.size() > 2)) {
    draft.text += "# type = \"classes\"  # if its numbers are codes for groups\n";
    draft.guesses.push_back(fmt::format("Outcome: {}, as a number.", name));
    return;
  }
  const auto condition = std::ranges::find_if_not(labels, means_healthy);
  const std::string& positive = condition == labels.end() ? labels[0] : *condition;
  const bool plain = labels.size() == 2 && std::ranges::count_if(labels, means_healthy) == 1;
  draft.text += fmt::format("{}positive = {}  # the class to detect{}, of {}\n", plain ? "" : "# ", toml_text(positive),
                            labels.size() > 2 ? " against the rest" : "", toml_list(labels));
  draft.guesses.push_back(fmt::format("Outcome: {}, with the classes {}.", name, list_of(labels)));
  if (plain) draft.guesses.push_back(fmt::format("The class to detect: {}.", positive));
  if (!plain && labels.size() == 2) draft.guesses.emplace_back("It is unclear which class to detect: set `positive`.");
}

}  // namespace

std::string toml_text(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string toml_list(const std::vector<std::string>& texts) {
  std::vector<std::string> items(texts.size());
  std::ranges::transform(texts, items.begin(), toml_text);
  return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string encoding_line(const std::vector<const File*>& files, const std::string& encoding) {
  if (encoding.empty()) return {};
  try {
    // Larger files are exports from devices, which write UTF-8.
    for (const File* file : files) {
      if (file->size() < 100'000'000) file->text();
    }
    return {};
  } catch (const DataError&) {
    return fmt::format("encoding = {}\n", toml_text(encoding));
  }
}

PathClues draft_sheet(const File& file, const std::string& path, const std::string& encoding, StudyDraft& draft) {
  // These names tell the sheet from a workbook's notes and code book.
  UsualNames expected = usual_ids;
  expected.insert(expected.end(), usual_outcomes.begin(), usual_outcomes.end());
  const std::vector<std::string> header = read_table(file, {.encoding = encoding, .expected = expected}).header();
  std::string id = usual_column(header, usual_ids);
  if (id.empty()) id = header.front();
  const std::string visit = usual_column(header, {"redcap_event_name", "event_name", "visit", "timepoint", "wave"});
  const std::string date = usual_column(header, {"visit_date", "date", "assessment_date", "date_of_visit"});
  const std::vector<std::string> covariates = likely_covariates(header);

  draft.text += fmt::format("\n[participants]\nfile = {}\nid = {}\n", toml_text(path), toml_text(id));
  draft.text += encoding_line({&file}, encoding);
  draft.guesses.push_back(fmt::format("Participant sheet: {}, with ids in '{}'.", path, id));
  Json layout{{"id", id}};
  if (!visit.empty()) {
    layout["visit"] = visit;
    draft.text += fmt::format("visit = {}\n", toml_text(visit));
    draft.guesses.push_back(fmt::format("Visits are named in '{}'.", visit));
  }
  if (!date.empty()) {
    draft.text +=
        fmt::format("date = {}\n# window_days = 30  # how far from a visit its data may be\n", toml_text(date));
    draft.guesses.push_back(fmt::format("Visits are dated in '{}'.", date));
  }
  draft.text += fmt::format(
      "covariates = {}  # describe the cohort; they are no predictors\n"
      "# missing = [999]  # codes for no value, besides blank and NA\n"
      "# include = \"age >= 60 and group != 'AD'\"\n",
      toml_list(covariates));
  if (!covariates.empty()) draft.guesses.push_back(fmt::format("Covariates: {}.", list_of(covariates)));

  const Sheet sheet = read_sheet_lines(
      {{file, {}}}, {.settings = Settings(layout), .encoding = encoding, .likely_columns = usual_outcomes});
  draft_outcome(sheet, likely_outcome(sheet, header, covariates), draft);
  PathClues clues;
  for (const SheetRow& row : sheet.rows) {
    clues.ids.insert(row.participant);
    if (!row.visit.empty()) clues.visits.insert(visit_key(row.visit));
  }
  return clues;
}

}  // namespace inkling
