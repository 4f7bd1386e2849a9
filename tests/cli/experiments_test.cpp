#include "cli/run_fixtures.hpp"
#include "inkling/base/resources.hpp"
#include "inkling/simulate/simulate.hpp"

namespace inkling::testing {
namespace {

using ::testing::HasSubstr;

/// A built-in recipe with one text replaced.
std::string edited_recipe(const std::string& name, const std::string& from, const std::string& to) {
  std::string text(find_resource("recipes/" + name + ".toml").value());
  return text.replace(text.find(from), from.size(), to);
}

TEST(Experiments, FindThePlantedSubdomainsAndMarkTheOthersInScores) {
  const RunFolder folder;
  write_output(folder.path() / "study",
               simulate_study({.participants = 60, .effect = 3, .days = 1, .kinds = {"typing"}}));
  folder.write("short.toml", edited_recipe("holmes2022", "repeats = 10", "repeats = 1\npermutations = 0"));
  const ProgramRun run = run_program({"run", "study", "--recipe", "short.toml", "--out", "out"}, folder.path());
  ASSERT_EQ(run.status, 0) << run.err;
  const Json results = folder.results();
  EXPECT_EQ(results["outcome"]["column"], "moca_total");
  const Json& independent = results["experiments"][0]["models"][0];
  EXPECT_EQ(independent["performance"]["targets"].size(), 9U);
  EXPECT_EQ(independent["subdomains"]["mental_tracking"], Json::array({"moca_attention"}));
  EXPECT_TRUE(independent["items"]["moca_attention"]["value"].is_number());
  EXPECT_EQ(std::ranges::count(independent["shap"], Json("family"), [](const Json& row) { return row["by"]; }), 9 * 3);

  const Table scores = table_from(run_program({"score", "out/model.inkling", "study"}, folder.path()).out);
  ASSERT_EQ(scores.rows(), 60);
  const std::string marked(scores.cell(0, 4 + 3 * 9));
  for (const std::string_view name : unplanted_subdomains) EXPECT_THAT(marked, HasSubstr(name));
  for (const std::string_view name : planted_subdomains) EXPECT_THAT(marked, ::testing::Not(HasSubstr(name)));
}

TEST(Experiments, ARecipesOutcomeYieldsToTheUsersAndWhatIsAbsentIsSaid) {
  const RunFolder folder;
  folder.write("t.csv", table_csv({.effect = 2}, 1));
  folder.write("study.toml", R"(
    participants = { file = "t.csv", id = "id" }
    outcome.column = "y"
    data = [{ kind = "table", files = "x.csv" }])");
  std::string measures = "id,near_age,noise\n";
  for (int i = 0; i < 40; ++i) measures += fmt::format("person-{:03},{},{}\n", i, i * 7 % 23 + i % 2, i * 13 % 7);
  folder.write("x.csv", measures);
  const auto run = [&](const std::string& columns, std::vector<std::string> more = {}) {
    folder.write("r.toml", "outcome.columns = " + columns + R"(
      data.sets = ["table"]
      protocol = { repeats = 1, permutations = 0 }
      models = [{ name = "ridge", steps = "ridge" }]
      experiments = [
        { name = "Single", targets = ["age"], models = [{ name = "ridge", steps = "ridge", each_column = true }] },
        { name = "Absent", targets = ["iq"], models = [{ name = "ridge", steps = "ridge" }] }])");
    more.insert(more.begin(), {"run", "study.toml", "--recipe", "r.toml", "--out", "out"});
    return run_program(more, folder.path()).err;
  };
  EXPECT_THAT(run(R"(["iq", "age"])"), HasSubstr("'Absent' was not run: too few people have iq."));
  EXPECT_EQ(folder.results()["outcome"]["column"], "age");
  EXPECT_EQ(folder.results()["experiments"][0]["models"][0]["columns"][0]["name"], "near_age");
  run(R"(["age"])", {"--outcome", "y"});
  EXPECT_EQ(folder.results()["outcome"]["column"], "y");
  EXPECT_THAT(run(R"(["iq"])"), HasSubstr("predicts iq, which this study lacks"));
}

TEST(Recipes, TakeNoColumnOfNamesAsAPredictor) {
  const RunFolder folder;
  folder.write("names.toml", R"(
    data = { sets = ["table"], from_sheet = ["name"] }
    models = [{ name = "ridge", steps = "ridge" }])");
  std::string csv = "id,y,name,x\n";
  for (int i = 0; i < 20; ++i) csv += fmt::format("P{0},{1},Name {0},{0}.5\n", i, i % 2);
  EXPECT_THAT(folder.run_table(csv, {"--recipe", "names.toml", "--covariates", "name"}).err,
              HasSubstr("looks like names or notes"));
}

}  // namespace
}  // namespace inkling::testing
