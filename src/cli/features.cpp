#include "inkling/study/features/features.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/study_options.hpp"

namespace inkling::cli {
namespace {

void print_features(const Arguments& arguments, Console& console) {
  const Request request = features_request_from(arguments);
  console.print(measure_features(open_input(arguments), request, console));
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
