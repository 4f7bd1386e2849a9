#include "cli/run_fixtures.hpp"

namespace inkling::testing {
namespace {

using ::testing::HasSubstr;

TEST(TrackCommand, FollowsASavedModelsScore) {
  const RunFolder folder;
  folder.run_table(table_csv({.people = 60, .effect = 2, .row_noise = 0}, 1), {"--permutations", "0"});
  // From the first of February, Ann is like the cases.
  std::string csv = "id,date,x0,x1,x2\n";
  Random random(1);
  for (int day = 0; day < 50; ++day) {
    csv += fmt::format("ann,{},{},{},{}\n", format_day(Day(std::chrono::year(2026) / 1 / 1) + std::chrono::days(day)),
                       random.normal(day < 31 ? 0 : 2, 0.1), random.normal(0, 0.1), random.normal(0, 0.1));
  }
  folder.write("ann.csv", csv);
  const ProgramRun run =
      run_program({"track", "ann.csv", "--model", "out/model.inkling", "--out", "tracked"}, folder.path());
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("This person had a sustained change"));
  EXPECT_THAT(contents(folder.path() / "tracked/changes.csv"), HasSubstr("\nann,2026-02-06,score,up,"));
}

}  // namespace
}  // namespace inkling::testing
