// Shows on simulated tables that the evaluation is honest: chance when there is no effect, few small p-values, and
// intervals that cover how the fitted model does on fresh people.
//
//     scripts/bench validity [TABLES] [TABLES FOR THE DEFAULT RECIPE]

#include "evaluation/validity.hpp"

#include <fmt/format.h>

#include "inkling/study/analysis/recipe.hpp"

namespace {

using namespace inkling;
using namespace inkling::testing;

void print_null(std::string_view name, const Step& model, const Protocol& protocol, int tables) {
  const NullFigures found = null_figures(model, {.people = 40, .rows_each = 5, .columns = 60}, protocol, tables);
  fmt::print("| {} | {} | {:.3f} | {:.1f} % |\n", name, tables, found.mean_auc, 100 * found.significant);
  std::fflush(stdout);
}

void print_coverage(std::string_view name, const Step& model, const Protocol& protocol, TableShape shape, int tables) {
  const CoverageFigures found = coverage_figures(model, shape, protocol, tables);
  fmt::print("| {} | {} | {:.3f} | {:.3f} |", name, tables, found.fresh, found.estimated);
  for (const auto& [metric, share] : found.covered) fmt::print(" {} {:.1f} %;", metric, 100 * share);
  fmt::print(" |\n");
  std::fflush(stdout);
}

}  // namespace

int main(int count, char** words) try {
  const int tables = count > 1 ? std::stoi(words[1]) : 1000;
  const int default_tables = count > 2 ? std::stoi(words[2]) : 200;
  const StepPtr linear = selecting_linear_model();
  const Recipe recipe = load_recipe("default");
  const Step& general = *recipe.models.front().step;
  const Protocol folds{.repeats = 3, .inner_folds = 3, .permutations = 39};
  const Protocol leave_out{.kind = Protocol::Kind::leave_one_out, .repeats = 2, .permutations = 39};
  Protocol default_folds = recipe.protocol;
  default_folds.permutations = 39;

  fmt::print("| No effect: 40 people, 5 rows each, 60 columns | Tables | Mean AUC | p ≤ 0.05 |\n|---|---|---|---|\n");
  print_null("Selection and linear, folds", *linear, folds, tables);
  print_null("Selection and linear, leave-out", *linear, leave_out, tables);
  print_null("default, folds", general, default_folds, default_tables);
  print_null("default, leave-out", general, leave_out, default_tables);

  fmt::print("\n| Model and truth | Tables | On fresh people | Estimated | Coverage |\n|---|---|---|---|---|\n");
  TableShape shape{.people = 40, .rows_each = 5, .columns = 60, .informative = 5};
  for (const double auc : {0.5, 0.7, 0.85, 0.93}) {
    shape.effect = effect_for_auc(auc, shape);
    print_coverage(fmt::format("Selection and linear, best AUC {}", auc), *linear, folds, shape, tables);
    print_coverage(fmt::format("default, best AUC {}", auc), general, default_folds, shape, default_tables);
  }
  for (const double effect : {0.0, 0.6}) {
    shape = {.people = 45, .columns = 10, .classes = 3, .effect = effect, .informative = 5};
    print_coverage(fmt::format("Selection and linear, three classes, effect {}", effect), *linear, folds, shape,
                   tables);
    shape.classes = 0;
    print_coverage(fmt::format("Selection and linear, a number, effect {}", effect), *linear, folds, shape, tables);
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
