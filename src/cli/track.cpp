#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/study_options.hpp"
#include "inkling/report/track_output.hpp"

namespace inkling::cli {
namespace {

void track_and_report(const Arguments& arguments, Console& console) {
  const TrackOptions options = track_options_from(arguments);
  const Study study = open_input(arguments, options.model);
  const std::filesystem::path out = arguments.text("--out");
  check_track_folder(out);
  const Tracking tracking = track_study(study, options, console);
  write_tracking(out, tracking);
  console.finish();
  console.print(
      fmt::format("{}\nReport: {}\n", tracking.results["summary"].get<std::string>(), (out / "report.html").string()));
}

}  // namespace

Command track_command() {
  using enum Parameter::Count;
  return {"track", "Follow each person against their own baseline, and flag sustained changes",
          with_study_parameters({
              {"--out", "DIR", "Where to write the report and the tables", true},
              {"--model", "FILE", "Also track this model.inkling's daily score"},
              {"--events", "FILE", "A table of participant, date, event and, optionally, restart"},
              {"--baseline", "DAYS", "The days with enough data that make a baseline; 14 by default"},
              {"--run-in", "DAYS", "The days with enough data to skip first, as practice; 0 by default"},
              {"--false-alarms", "SHARE", "Of stable people, the share flagged in 180 days with data; 0.05 by default"},
              {"--set", "NAME,NAME", "Feature sets; by default, each kind's general one", false, list},
              {"--measures", "NAME,NAME", "Only these measures; the fewer, the more sensitive", false, list},
              {"--min-keystrokes", "N", "What makes a day of typing count; 100 by default"},
              {"--min-words", "N", "What makes a day of text count; 50 by default"},
          }),
          track_and_report};
}

}  // namespace inkling::cli
