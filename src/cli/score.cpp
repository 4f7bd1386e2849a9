#include "inkling/study/model/score.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "inkling/options/jobs.hpp"
#include "inkling/report/score_output.hpp"

namespace inkling::cli {
namespace {

void print_scores(const Arguments& arguments, Console& console) {
  const SavedModel model = load_model(File::on_disk(arguments.text("MODEL")));
  const RowUnit by = chosen_unit(arguments);
  const Study study = open_input(arguments, model);
  const std::filesystem::path out = arguments.text("out");
  if (!out.empty()) check_output(out, {"scores.csv"});
  const std::vector<ScoredRow> rows = score_study(model, study, by, console);
  if (!out.empty()) write_output(out, score_files(model, rows, by));
  console.print(scores_csv(model, rows, by));
}

}  // namespace

Command score_command() {
  return {"score", "Apply a saved model to new people, and print CSV",
          score_parameters({{"MODEL", "", "The model.inkling of an earlier run", true}}), print_scores};
}

}  // namespace inkling::cli
