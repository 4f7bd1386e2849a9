#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "inkling/base/resources.hpp"
#include "inkling/io/toml.hpp"
#include "inkling/study/spec/modalities.hpp"

namespace inkling::cli {
namespace {

std::string recipes_text() {
  std::string text;
  for (const std::string& name : resource_names("recipes", ".toml")) {
    const std::string file = fmt::format("recipes/{}.toml", name);
    text += fmt::format("{:<14} {}\n", name, parse_toml(resource(file), file)["description"].text_or(""));
  }
  return text;
}

std::string features_text() {
  std::string text;
  for (const Modality* modality : modalities()) {
    for (const FeatureSet& set : modality->sets) {
      text += fmt::format("{} ({}{}): {}\n", set.name, modality->kind, set.per_task ? ", for each task" : "",
                          set.description);
      for (const Feature& feature : set.prepare({}).features) {
        text +=
            fmt::format("  {}{}\n      {}{}{}\n", feature.name, feature.unit.empty() ? "" : " (" + feature.unit + ")",
                        feature.definition, feature.source.empty() ? "" : " [" + feature.source + "]",
                        feature.predictor ? "" : " Never a predictor.");
      }
      text += '\n';
    }
  }
  return text + "table: the columns of your own table of measures.\n";
}

std::string formats_text() {
  std::string text;
  for (const Modality* modality : modalities()) {
    text += modality->kind + '\n';
    for (const Format& format : modality->formats)
      text += fmt::format("  {:<16} {}\n", format.name, format.description);
    if (!modality->options.empty()) text += "  Options of its [[data]] entry:\n";
    for (const Option& option : modality->options)
      text += fmt::format("    {:<18} {}\n", option.name, option.description);
    text += '\n';
  }
  return text +
         "table\n  Your own measures, or a participant sheet, as CSV, TSV, a workbook, or an SPSS, Stata or SAS "
         "file.\n";
}

void print_list(const Arguments& arguments, Console& console) {
  const std::string what = arguments.choice("WHAT", {"recipes", "features", "formats"});
  if (what == "recipes") console.print(recipes_text());
  if (what == "features") console.print(features_text());
  if (what == "formats") console.print(formats_text());
}

}  // namespace

Command list_command() {
  return {"list",
          "List the recipes, features or formats",
          {{"WHAT", "", "recipes, features or formats", true}},
          print_list};
}

}  // namespace inkling::cli
