#include "inkling/report/run_output.hpp"

#include "inkling/report/page.hpp"

namespace inkling {

void check_run_folder(const std::filesystem::path& folder) {
  check_output(folder, {"report.html", "results.json", "features.csv", "predictions.csv", "model.inkling"});
}

std::vector<OutputFile> run_files(const Run& run) {
  const std::string name = run.results["study"]["name"];
  const std::string summary = run.results["summary"];
  return {{"report.html", render_page("report", name.empty() ? "Inkling report" : name, summary, run.results)},
          {"results.json", json_text(run.results, 1) + "\n"},
          {"features.csv", run.features_csv},
          {"predictions.csv", run.predictions_csv},
          {"model.inkling", run.model}};
}

void write_run(const std::filesystem::path& folder, const Run& run) { write_output(folder, run_files(run)); }

}  // namespace inkling
