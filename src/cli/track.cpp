#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "inkling/options/jobs.hpp"
#include "inkling/report/track_output.hpp"

namespace inkling::cli {
namespace {

void track_and_report(const Arguments& arguments, Console& console) {
  const TrackOptions options = track_options_from(arguments);
  const Study study = open_input(arguments, options.model);
  const std::filesystem::path out = arguments.text("out");
  check_track_folder(out);
  const Tracking tracking = track_study(study, options, console);
  write_tracking(out, tracking);
  console.print(
      fmt::format("{}\nReport: {}\n", tracking.results["summary"].get<std::string>(), (out / "report.html").string()));
}

}  // namespace

Command track_command() {
  return {"track", "Follow each person against their own baseline, and flag sustained changes",
          track_parameters({{"out", "DIR", "Where to write the report and the tables", true}}), track_and_report};
}

}  // namespace inkling::cli
