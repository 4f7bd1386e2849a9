/// Reading steps from a recipe, and describing them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inkling/learn/catalogue.hpp"
#include "learn/cohorts.hpp"

namespace inkling::testing {
namespace {

TEST(Recipe, PipelinesThatNameOneAnotherStayWithinLimits) {
  const auto refusal = [](int levels, int copies) {
    std::string toml = "'p0'\n[pipelines]\n";
    for (int i = 0; i < levels; ++i) {
      const std::string next = i + 1 == levels ? "'impute'" : fmt::format("'p{}'", i + 1);
      toml += fmt::format("p{} = [{}]\n", i, fmt::join(std::vector(copies, next), ","));
    }
    return error_of([&] { step_from(toml); });
  };
  EXPECT_EQ(refusal(20, 1), "(no error)");
  EXPECT_THAT(refusal(21, 1), ::testing::HasSubstr("limit of 20 levels"));
  EXPECT_THAT(refusal(5, 100), ::testing::HasSubstr("limit of 100,000 steps"));
}

TEST(Recipe, AMistakeIsReportedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"['scale',\n'forrest']", "line 2: unknown step 'forrest'. Did you mean 'forest'?"},
      {"[\n{step = 'forest', tree = 3}]", "line 2: the step 'forest' has no setting 'tree'. Did you mean 'trees'?"},
      {"{step = 'svm', C = 0}", "line 1: 'C' must be at least"},
      {"{step = 'svm', gamma = 'auto'}", "'gamma' cannot be 'auto'"},
      {"{trees = 3}", "'step' is missing"},
      {"[]", "this list of steps is empty"},
      {"['scale',\n'average']", "line 2: 'average' needs 'of'"},
      {"{step = 'average', of = ['scale']}", "'average' needs steps that end in a model"},
      {"{step = 'average', of = ['svm'], weights = [1, 2]}", "'weights' has 2 numbers, but 'of' has 1 entry"},
      {"{step = 'tune', model = 'svm'}", "either 'model' and 'grid', or 'among'"},
      {"{step = 'tune', model = 'svm', grid = {C = []}}", "no values for 'C'"},
      {"{step = 'tune', model = 'svm', grid = {C = [1,\n-1]}}", "line 2: 'C' must be at least"},
      {"{step = 'tune', model = 'ridge', grid = {C = [1]}}", "the step 'ridge' has no setting 'C'"},
      {"{step = 'select', count = 1, share = 0.5}", "not both"},
      {"'a'\n[pipelines]\na = ['b']\nb = ['scale', 'a']", "line 4: the pipeline 'a' contains itself"},
  };
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(error_of([&] { step_from(mistake.first); }), ::testing::HasSubstr(mistake.second));
  }
}

TEST(Recipe, ANamedPipelineMayTakeItsModelsNameAndItsSettings) {
  const StepPtr step = step_from("{step = 'forest', trees = 7}\n[pipelines]\nforest = ['impute', 'forest']");
  EXPECT_TRUE(step->predicts());
  EXPECT_EQ(step->describe(), "mean imputation, and then a random forest of 7 trees");
}

TEST(Describe, ShortensWhatItHasAlreadySaid) {
  const StepPtr step = step_from(R"({step = 'average', weights = [1, 1.2], of = [
      [{step = 'columns', blocks = 'hold'}, 'lda', 'both'], [{step = 'columns', blocks = 'latency'}, 'lda', 'both']]}
      [pipelines]
      both = {step = 'average', of = ['tree', 'neighbours']})");
  EXPECT_EQ(step->describe(),
            "the mean prediction, with weights 1 and 1.2, of (1) the hold measures, projection by linear discriminant "
            "analysis, and then the mean prediction of a decision tree and 5 nearest neighbours; and (2) the latency "
            "measures, the same projection, and then the mean of the same 2 models");
}

TEST(Describe, GivesTheGridInPlaceOfATunedSetting) {
  EXPECT_EQ(
      step_from("{step = 'tune', model = {step = 'linear_svm', penalty = 'l1'}, grid = {C = [1, 10]}}")->describe(),
      "a linear support vector machine (L1 penalty) with C (among 1 and 10) chosen by inner 5-fold "
      "cross-validation");
}

std::string documented_row(const StepOption& option) {
  std::vector<std::string> values;
  values.reserve(option.choices.size() + 1);
  for (const std::string& choice : option.choices) values.push_back(fmt::format("`{}`", choice));
  if (std::isfinite(option.bounds.max)) {
    values.push_back(fmt::format("{:g} to {:g}", option.bounds.min, option.bounds.max));
  } else if (std::isfinite(option.bounds.min)) {
    values.push_back(fmt::format("{:g} or more", option.bounds.min));
  }
  return fmt::format("| `{}` | {} | {} | {} |\n", option.name,
                     option.fallback.is_null() ? "" : fmt::format("`{}`", option.fallback.dump()),
                     fmt::join(values, ", "), option.text);
}

TEST(Docs, GiveEveryStepAndSettingAsDeclared) {
  const std::string page = contents(std::filesystem::path(INKLING_SOURCE) / "docs" / "steps.md");
  for (const StepEntry& entry : step_catalogue()) {
    std::string section = fmt::format("### `{}`\n\n{}\n\n", entry.name, entry.description);
    section += "| Setting | Default | Values | Meaning |\n|---|---|---|---|\n";
    for (const StepOption& option : entry.options) section += documented_row(option);
    EXPECT_NE(page.find(section), std::string::npos) << "docs/steps.md should hold:\n" << section << "(end)";
  }
}

}  // namespace
}  // namespace inkling::testing
