// Shows on simulated tables that the evaluation is honest: chance when there is no effect, few small p-values, and
// intervals that cover how the fitted model does on fresh people.
//
//     scripts/bench validity [TABLES] [TABLES FOR THE DEFAULT RECIPE] [nulls|artefacts|coverage]

#include "evaluation/validity.hpp"

#include <fmt/format.h>

#include "inkling/study/analysis/recipe.hpp"

namespace {

using namespace inkling;
using namespace inkling::testing;

void print_null(std::string_view name, const Step& model, const Protocol& protocol, int tables,
                const TableShape& shape = {.people = 40, .rows_each = 5, .columns = 60},
                const Artefact& artefact = {}) {
  if (tables == 0) return;
  const NullFigures found = null_figures(model, shape, protocol, tables, artefact);
  fmt::print("| {} | {} | {:.3f} | {:.1f} % |\n", name, tables, found.mean_auc, 100 * found.significant);
  std::fflush(stdout);
}

void print_coverage(std::string_view name, const Step& model, const Protocol& protocol, TableShape shape, int tables) {
  if (tables == 0) return;
  const CoverageFigures found = coverage_figures(model, shape, protocol, tables);
  fmt::print("| {} | {} | {:.3f} | {:.3f} |", name, tables, found.fresh, found.estimated);
  for (const auto& [metric, share] : found.covered) fmt::print(" {} {:.1f} %;", metric, 100 * share);
  fmt::print(" |\n");
  std::fflush(stdout);
}

void print_nulls(const Recipe& recipe, int tables, int default_tables) {
  const Protocol folds{.repeats = 3, .inner_folds = 3, .permutations = 39};
  const Protocol leave_out{.kind = Protocol::Kind::leave_one_out, .repeats = 2, .permutations = 39};
  Protocol default_folds = recipe.protocol;
  default_folds.permutations = 39;
  fmt::print("| No effect: 40 people, 5 rows each, 60 columns | Tables | Mean AUC | p ≤ 0.05 |\n|---|---|---|---|\n");
  print_null("Selection and linear, folds", *selecting_linear_model(), folds, tables);
  print_null("Selection and linear, leave-out", *selecting_linear_model(), leave_out, tables);
  print_null("default, folds", *recipe.models.front().step, default_folds, default_tables);
  print_null("default, leave-out", *recipe.models.front().step, leave_out, default_tables);
}

void print_artefacts(const Recipe& recipe, int tables) {
  const std::vector<std::pair<std::string, Artefact>> artefacts{
      {"Everyone twice, exactly", entered_twice(0)},
      {"Everyone twice, with noise of 0.3 SD", entered_twice(0.3)},
      {"More empty cells in cases", more_gaps_in_cases},
      {"A kind of data that mostly cases have", kind_that_cases_have}};
  const Protocol folds{.repeats = 1, .permutations = 19};
  fmt::print("\n| No effect: default, 60 ids, 20 columns | Tables | Mean AUC | p ≤ 0.05 |\n|---|---|---|---|\n");
  for (const auto& [name, artefact] : artefacts) {
    print_null(name, *recipe.models.front().step, folds, tables, {.people = 60, .columns = 20}, artefact);
  }
}

void print_coverages(const Recipe& recipe, int tables, int default_tables) {
  const StepPtr linear = selecting_linear_model();
  const Protocol folds{.repeats = 3, .inner_folds = 3};
  fmt::print("\n| Model and truth | Tables | On fresh people | Estimated | Coverage |\n|---|---|---|---|---|\n");
  TableShape shape{.people = 40, .rows_each = 5, .columns = 60, .informative = 5};
  for (const double auc : {0.5, 0.7, 0.85, 0.93}) {
    shape.effect = effect_for_auc(auc, shape);
    print_coverage(fmt::format("Selection and linear, best AUC {}", auc), *linear, folds, shape, tables);
    print_coverage(fmt::format("default, best AUC {}", auc), *recipe.models.front().step, recipe.protocol, shape,
                   default_tables);
  }
  for (const double effect : {0.0, 0.6}) {
    shape = {.people = 45, .columns = 10, .classes = 3, .effect = effect, .informative = 5};
    print_coverage(fmt::format("Selection and linear, three classes, effect {}", effect), *linear, folds, shape,
                   tables);
    shape.classes = 0;
    print_coverage(fmt::format("Selection and linear, a number, effect {}", effect), *linear, folds, shape, tables);
  }
}

}  // namespace

int main(int count, char** words) try {
  const int tables = count > 1 ? std::stoi(words[1]) : 1000;
  const int default_tables = count > 2 ? std::stoi(words[2]) : 200;
  const auto wanted = [&](std::string_view part) { return count <= 3 || words[3] == part; };
  const Recipe recipe = load_recipe("default");
  if (wanted("nulls")) print_nulls(recipe, tables, default_tables);
  if (wanted("artefacts")) print_artefacts(recipe, default_tables);
  if (wanted("coverage")) print_coverages(recipe, tables, default_tables);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
