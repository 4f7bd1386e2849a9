#include "inkling/study/model/score.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "inkling/options/jobs.hpp"

namespace inkling::cli {
namespace {

void print_scores(const Arguments& arguments, Console& console) {
  const SavedModel model = load_model(File::on_disk(arguments.text("MODEL")));
  const RowUnit by = chosen_unit(arguments);
  const Study study = open_input(arguments, model);
  console.print(scores_csv(model, score_study(model, study, by, console), by));
}

}  // namespace

Command score_command() {
  return {"score", "Apply a saved model to new people, and print CSV",
          score_parameters({{"MODEL", "", "The model.inkling of an earlier run", true}}), print_scores};
}

}  // namespace inkling::cli
