#include "cli/run.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "inkling/options/jobs.hpp"
#include "inkling/report/run_output.hpp"

namespace inkling::cli {
namespace {

void run_from_arguments(const Arguments& arguments, Console& console) {
  run_and_report(open_input(arguments), run_options_from(arguments), arguments.text("out"), console);
}

}  // namespace

void run_and_report(const Study& study, const RunOptions& options, const std::filesystem::path& out, Console& console) {
  check_run_folder(out);
  const Run run = run_study(study, options, console);
  write_run(out, run);
  if (run.model_holds_training_rows) {
    console.say("Note: model.inkling holds training rows, without ids. Treat it as participant data.");
  }
  console.finish();
  console.print(printable(run.results["summary"].get<std::string>()) + "\n");
  if (run.results.contains("incremental"))
    console.print(printable(run.results["incremental"]["summary"].get<std::string>()) + "\n");
  if (run.results.contains("external")) {
    console.print(printable(run.results["external_details"]["summary"].get<std::string>()) + "\n");
  }
  if (run.results.contains("audit")) {
    for (const auto& [key, mistake] :
         {std::pair{"split_by_row", "split by row"}, {"fitted_before_split", "fitted before the split"}}) {
      const double value = run.results["audit"][key];
      if (std::isfinite(value)) console.print(fmt::format("Invalid figure, {}: {:.2f}\n", mistake, value));
    }
  }
  console.print(fmt::format("Report: {}\n", (out / "report.html").string()));
}

Command run_command() {
  return {"run", "Evaluate a recipe on a study, and write a report and a model",
          run_parameters({{"out", "DIR", "Where to write the report, the tables and the model", true}}),
          run_from_arguments};
}

}  // namespace inkling::cli
