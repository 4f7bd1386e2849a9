#include "inkling/study/cohort/features.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "inkling/options/jobs.hpp"

namespace inkling::cli {
namespace {

void print_features(const Arguments& arguments, Console& console) {
  const Request request = features_request_from(arguments);
  console.print(measure_features(open_input(arguments), request, console));
}

}  // namespace

Command features_command() { return {"features", "Print measures as CSV", features_parameters(), print_features}; }

}  // namespace inkling::cli
