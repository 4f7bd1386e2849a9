#include "cli/study_options.hpp"

#include <algorithm>
#include <limits>

#include "inkling/study/model/score.hpp"

namespace inkling::cli {

std::vector<Parameter> with_study_parameters(std::vector<Parameter> own) {
  using enum Parameter::Count;
  own.insert(
      own.end(),
      {
          {"INPUT", "", "A study.toml or its folder, a known public set, data files, or a plain table", true, many},
          {"--include", "RULE", "Only people who meet this, such as \"age >= 60 and group != 'AD'\""},
          {"--language", "CODE", "The language of texts, such as en"},
          {"--speaker", "NAME", "Whose words count in a transcript; repeat it for other spellings", false, many},
          {"--dictionary", "FILE", "Your own word categories, as a .dic file"},
          {"--timezone", "ZONE", "Where days begin and end, such as Europe/Athens"},
          {"--encoding", "NAME", "For files that are not UTF-8, such as windows-1252"},
          {"--threads", "N", "How many cores to use; all by default"},
          {"--id", "COLUMN", "Read INPUT as a plain table, with participants' ids in this column"},
          {"--outcome", "COLUMN", "What to predict: classes, a number, or several numbers as A,B", false, list},
          {"--positive", "VALUE", "The class to detect"},
          {"--classes", "", "The outcome's numbers are codes for classes"},
          {"--covariates", "A,B", "Columns that describe people and are no predictors, or none", false, list},
          {"--ignore", "A,B", "Columns of a table that are no predictors", false, list},
      });
  return own;
}

Overrides overrides_from(const Arguments& arguments) {
  return {.include = arguments.text("--include"),
          .language = arguments.text("--language"),
          .timezone = arguments.text("--timezone"),
          .encoding = arguments.text("--encoding"),
          .speakers = arguments.texts("--speaker"),
          .dictionary = arguments.text("--dictionary"),
          .id = arguments.text("--id"),
          .outcomes = arguments.texts("--outcome"),
          .positive = arguments.text("--positive"),
          .ignore = arguments.texts("--ignore"),
          .covariates = arguments.texts("--covariates"),
          .classes = arguments.has("--classes"),
          .table = arguments.held("INPUT")};
}

RowUnit chosen_unit(const Arguments& arguments) {
  const std::vector<std::string> units{"participant", "visit", "recording", "week", "day"};
  return static_cast<RowUnit>(std::ranges::find(units, arguments.choice("--by", units)) - units.begin());
}

Study open_input(const Arguments& arguments, const std::optional<SavedModel>& model) {
  const std::vector<std::filesystem::path> inputs = arguments.paths("INPUT");
  const Overrides overrides = overrides_from(arguments);
  return model ? open_for_scoring(*model, inputs, overrides) : open_study(inputs, overrides);
}

int chosen_threads(const Arguments& arguments) { return arguments.integer("--threads", 0, 0, 1024); }

Request features_request_from(const Arguments& arguments) {
  return {.sets = arguments.texts("--set"), .unit = chosen_unit(arguments), .needs_every_set = true};
}

RunOptions run_options_from(const Arguments& arguments) {
  RunOptions options{
      .recipe = arguments.text("--recipe", "default"),
      .seed = static_cast<std::uint64_t>(arguments.integer("--seed", 1, 0, std::numeric_limits<int>::max())),
      .audit = arguments.has("--audit"),
      .match = arguments.text("--match"),
      .compare = arguments.texts("--compare")};
  if (arguments.has("--permutations")) options.permutations = arguments.integer("--permutations", 0, 0, 1'000'000);
  if (arguments.has("--test")) {
    Overrides overrides = overrides_from(arguments);
    overrides.include = arguments.text("--test-include");
    overrides.table = arguments.held("--test");
    options.test = open_study(arguments.paths("--test"), overrides);
  } else if (arguments.has("--test-include")) {
    throw UsageError("--test-include chooses among the people of --test, which is missing.");
  }
  return options;
}

TrackOptions track_options_from(const Arguments& arguments) {
  TrackOptions options{.sets = arguments.texts("--set"), .measures = arguments.texts("--measures")};
  options.baseline_days = arguments.integer("--baseline", options.baseline_days, 10, 1000);
  options.run_in_days = arguments.integer("--run-in", options.run_in_days, 0, 1000);
  options.false_alarms = arguments.number("--false-alarms", options.false_alarms, 0.0001, 0.5);
  options.minimum["typing"] = arguments.number("--min-keystrokes", options.minimum["typing"], 1, 1e6);
  options.minimum["text"] = arguments.number("--min-words", options.minimum["text"], 1, 1e6);
  if (arguments.has("--events")) options.events = arguments.file("--events");
  if (arguments.has("--model")) options.model = load_model(arguments.file("--model"));
  return options;
}

}  // namespace inkling::cli
