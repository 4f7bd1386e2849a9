#include "cli/run_fixtures.hpp"

namespace inkling::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class MotorFolder : public RunFolder {
 public:
  explicit MotorFolder(const std::string& kinds) {
    run({"simulate", "--out", "sim", "--participants", "12", "--days", "2", "--kinds", kinds});
  }

  ProgramRun run(const std::vector<std::string>& arguments) const { return run_program(arguments, path()); }

  /// With a recipe that feeds these indices to a linear model.
  ProgramRun run_indices(const std::string& settings, std::vector<std::string> more = {}) const {
    write("indices.toml", fmt::format(R"(
      data.sets = ["windows"]
      protocol = {{ folds = 2, repeats = 1, inner_folds = 2, permutations = 0 }}
      models = [{{ name = "linear", steps = [{{ step = "motor_indices", epochs = 1{} }}, "impute", "linear"] }}])",
                                      settings));
    more.insert(more.begin(), {"run", "sim", "--recipe", "indices.toml", "--out", "out"});
    return run(more);
  }

  /// The built-in recipe with a fraction of its training.
  void write_brief_ntracha() const {
    std::string recipe = contents(std::filesystem::path(INKLING_SOURCE) / "recipes" / "ntracha2020.toml");
    for (const auto& [from, to] : {std::pair<std::string, std::string>{"repeats = 3", "repeats = 1"},
                                   {"\"motor_indices\",", "\"motor_indices\", epochs = 1,"}}) {
      recipe.replace(recipe.find(from), from.size(), to);
    }
    write("brief.toml", recipe);
  }
};

TEST(MotorNetwork, TheBuiltInOneIsNamedAndGivesNoMotorScoresOnAnotherKindOfKeyboard) {
  const MotorFolder folder("typing");
  ASSERT_EQ(folder.run_indices("").status, 0);
  const Json motor = folder.results()["motor"];
  EXPECT_THAT(motor["fine_tuning"]["name"].get<std::string>(), HasSubstr("neuroQWERTY"));
  EXPECT_EQ(motor["indices"][0]["name"], "timing index 1");
  EXPECT_THAT(folder.output("results.json"), Not(HasSubstr("updrs108")));
  EXPECT_EQ(folder.run({"score", "out/model.inkling", "sim"}).status, 0);

  ASSERT_EQ(folder.run_indices(", targets = ['updrs_22']").status, 0);
  EXPECT_TRUE(folder.results()["motor"]["fine_tuning"].is_null());
  EXPECT_EQ(folder.results()["motor"]["indices"][0]["agreement"]["participants"], 12);
  EXPECT_EQ(folder.results()["motor"]["other_keyboard"], false);
  // It has no columns, so only the recordings can show that these are the same people.
  EXPECT_THAT(folder.run_indices("", {"--test", "sim"}).err, HasSubstr("Everyone in the test study"));
}

TEST(MotorNetwork, OnesOwnIsTrainedAgainInTheFoldsOfItsOwnStudy) {
  const MotorFolder folder("typing");
  EXPECT_THAT(folder.run({"train-motor", "sim", "--out", "own.network"}).err, HasSubstr("'group' holds classes"));
  ASSERT_EQ(folder.run({"train-motor", "sim", "--outcome", "updrs_23", "--out", "own.network"}).status, 0);
  ASSERT_EQ(folder.run_indices(", network = 'own.network'").status, 0);
  const Json motor = folder.results()["motor"];
  EXPECT_TRUE(motor["pretraining"].is_null() && motor["fine_tuning"].is_null());
  EXPECT_EQ(motor["indices"][0]["name"], "updrs_23");
  for (const char* shared : {"results.json", "report.html", "model.inkling"}) {
    EXPECT_EQ(contents(folder.path() / "out" / shared).find("own.network"), std::string::npos) << shared;
  }
}

TEST(Ntracha2020, TheHeadlineFollowsFromTheKindsOfData) {
  struct Case {
    const char* kinds;
    const char* headline;
    std::size_t models;
  };
  for (const auto& [kinds, headline, models] :
       {Case{"typing,text", "cascade B", 10}, Case{"text", "text alone, logistic regression", 3},
        Case{"typing", "typing alone, nearest neighbours", 3}}) {
    const MotorFolder folder(kinds);
    folder.write_brief_ntracha();
    const ProgramRun run = folder.run({"run", "sim", "--recipe", "brief.toml", "--permutations", "0", "--out", "out"});
    ASSERT_EQ(run.status, 0) << run.err;
    const Json results = folder.results();
    EXPECT_EQ(results["recipe"]["model"], headline);
    EXPECT_EQ(results["models"].size(), models);
    EXPECT_EQ(results["scale_correlations"][0]["score"], headline);
  }
}

TEST(ScaleCorrelations, AScoreThatRisesWithImpairmentFallsWithTheMmse) {
  const RunFolder folder;
  std::string csv = "id,y,mmse,slowness\n";
  for (int i = 0; i < 20; ++i) csv += fmt::format("p{},{},{},{}.5\n", i, i < 10 ? "no" : "yes", 30 - i, i + i * 7 % 5);
  ASSERT_EQ(folder.run_table(csv, {"--positive", "yes"}).status, 0);
  const Json rows = folder.results()["scale_correlations"];
  ASSERT_EQ(rows.size(), 1);
  EXPECT_EQ(rows[0]["participants"], 20);
  const double r = rows[0]["value"];
  EXPECT_LT(r, -0.8);
  EXPECT_NEAR(rows[0]["interval"][1], std::tanh(std::atanh(r) + 1.96 * std::sqrt(2.0 / 17)), 1e-3);

  ASSERT_EQ(folder.run_table(table_csv({}, 1)).status, 0);
  EXPECT_FALSE(folder.results().contains("scale_correlations"));
}

}  // namespace
}  // namespace inkling::testing
