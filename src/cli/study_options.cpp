#include "cli/study_options.hpp"

#include <algorithm>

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
          .classes = arguments.has("--classes")};
}

RowUnit chosen_unit(const Arguments& arguments) {
  const std::vector<std::string> units{"participant", "visit", "recording", "week", "day"};
  return static_cast<RowUnit>(std::ranges::find(units, arguments.choice("--by", units)) - units.begin());
}

Study open_input(const Arguments& arguments) { return open_study(arguments.paths("INPUT"), overrides_from(arguments)); }

}  // namespace inkling::cli
