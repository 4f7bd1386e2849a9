#include <algorithm>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/study_options.hpp"
#include "inkling/base/text.hpp"
#include "inkling/study/cohort.hpp"
#include "inkling/study/modalities.hpp"

namespace inkling::cli {
namespace {

void warn_of_losses(const Holdings& held, Console& console) {
  std::vector<std::string> dropped;
  dropped.reserve(held.quality.dropped.size());
  for (const auto& [reason, count] : held.quality.dropped) {
    dropped.push_back(fmt::format("{} ({})", reason, fmt::group_digits(count)));
  }
  if (!dropped.empty()) console.warn(fmt::format("set aside from the {} data: {}.", held.kind, list_of(dropped)));
  for (const std::string& warning : held.quality.warnings) console.warn(warning);
}

void print_features(const Arguments& arguments, Console& console) {
  const Request request{.sets = arguments.texts("--set"), .unit = chosen_unit(arguments), .needs_every_set = true};
  const Study study = open_input(arguments);
  const Cohort cohort = gather_everyone(study, request, console);
  const std::vector<std::string> kinds = kinds_in(study);
  for (const std::string& set : request.sets) {
    if (const std::string kind = kind_of_set(set); std::ranges::count(kinds, kind) == 0) {
      console.warn(fmt::format("there are no {} data for the set {}.", kind, set));
    }
  }
  for (const Holdings& held : cohort.table.holdings) warn_of_losses(held, console);
  if (cohort.table.keys.empty()) {
    throw DataError(fmt::format("there is nothing to measure: {}.", cohort.exclusions.empty()
                                                                        ? "the files hold no usable data"
                                                                        : summarise(cohort.exclusions)));
  }
  if (!cohort.exclusions.empty()) console.warn(fmt::format("without a row: {}.", summarise(cohort.exclusions)));
  console.print(features_csv(cohort.table));
}

}  // namespace

Command features_command() {
  return {"features", "Print measures as CSV",
          with_study_parameters({
              {"--set", "NAME,NAME", "Feature sets (see `inkling list features`); by default, each kind's general one",
               false, Parameter::Count::list},
              {"--by", "UNIT", "What a row is: participant (the default), visit, recording, week or day"},
          }),
          print_features};
}

}  // namespace inkling::cli
