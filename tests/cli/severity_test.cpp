#include "cli/run_fixtures.hpp"
#include "inkling/base/resources.hpp"

namespace inkling::testing {
namespace {

using ::testing::HasSubstr;

/// Three weeks of a watch for people with these scores. Their steps rise with the score, and distance with the steps.
void write_severity_study(const RunFolder& folder, const std::vector<int>& scores) {
  std::string sheet = "id,SMMSE\n";
  std::string days = "participant,date,steps,distance_m,sleep_hours\n";
  Random random(1);
  for (std::size_t person = 0; person < scores.size(); ++person) {
    sheet += fmt::format("P{},{}\n", person, scores[person]);
    for (int day = 2; day < 23; ++day) {
      const double steps = std::round(random.normal(1000 + 300 * scores[person], 100));
      days += fmt::format("P{},2026-03-{:02},{},{},{:.2f}\n", person, day, steps, steps / 2, random.normal(7));
    }
  }
  folder.write("people.csv", sheet);
  folder.write("days.csv", days);
  folder.write("study.toml", R"(
    participants = { file = "people.csv", id = "id" }
    data = [{ kind = "wearable", files = "days.csv" }])");
  std::string recipe(find_resource("recipes/hossain2021.toml").value());
  recipe.replace(recipe.find("repeats = 5"), 11, "repeats = 1");
  for (std::size_t at = 0; (at = recipe.find("[\"ctgan\"")) != std::string::npos;) {
    recipe.replace(at + 1, 7, "{ step = 'ctgan', epochs = 2, units = 8 }");
  }
  folder.write("short.toml", recipe);
}

Json run_severity(const RunFolder& folder, const std::vector<int>& scores, std::vector<std::string> more = {}) {
  write_severity_study(folder, scores);
  more.insert(more.begin(), {"run", ".", "--recipe", "short.toml", "--permutations", "0", "--out", "out"});
  const ProgramRun run = run_program(more, folder.path());
  EXPECT_EQ(run.status, 0) << run.err;
  return folder.results();
}

TEST(Severity, MergesASmallBandAndReportsEveryPartOfThePaper) {
  const RunFolder folder;
  const Json results =
      run_severity(folder, {5, 9, 10, 15, 20, 21, 22, 23, 24, 25, 26, 27, 28, 28, 29, 29, 30, 30, 30, 30});
  EXPECT_EQ(results["outcome"]["names"], Json::array({"severe or moderate", "mild", "normal"}));
  EXPECT_THAT(results["warnings"].dump(), HasSubstr("'severe' has 2 people, too few for the folds"));
  EXPECT_EQ(results["flow"]["rows"], 60);
  EXPECT_EQ(results["models"][1]["classes"][0]["participants"], 5);

  const Json& reference = results["models"][0]["reference"];
  EXPECT_EQ(reference["name"], "normal");
  ASSERT_EQ(reference["curves"].size(), 2);
  EXPECT_GT(reference["curves"][0]["auc"]["value"], 0.8);

  const Json& synthetic = results["synthetic_rows"];
  EXPECT_EQ(synthetic["classes"][0]["rows"].get<int>() + synthetic["classes"][1]["rows"].get<int>(), 6);
  EXPECT_EQ(synthetic["classes"][2]["rows"], 0);

  const Json& correlations = results["correlations"];
  const auto position = [&](const char* name) {
    return std::ranges::distance(correlations["names"].begin(), std::ranges::find(correlations["names"], Json(name)));
  };
  ASSERT_EQ(position("smmse_total"), 0);
  const Json& link = correlations["pairs"][position("steps") * (position("steps") - 1) / 2];
  EXPECT_GT(link["r"], 0.999);
  EXPECT_LT(link["p_value"], 1e-20);

  const Json& lassos = results["experiments"][0]["models"];
  EXPECT_THAT(lassos[0]["selected"][0].get<std::string>(), ::testing::ContainsRegex("^(steps|distance)"));
  EXPECT_LT(lassos[0]["performance"]["targets"][0]["rmse"]["value"], 1);
  EXPECT_LT(lassos[1]["columns"][0]["rmse"]["value"], 1);
}

TEST(Severity, SaysWhichBandsAreEmpty) {
  const RunFolder folder;
  const Json results = run_severity(folder, {15, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 30}, {"--audit"});
  EXPECT_EQ(results["outcome"]["names"], Json::array({"normal", "moderate or mild"}));
  EXPECT_THAT(results["warnings"].dump(), HasSubstr("Nobody is in the band 'severe'"));
  EXPECT_GT(results["audit"]["split_by_row"], 0.9);
}

}  // namespace
}  // namespace inkling::testing
