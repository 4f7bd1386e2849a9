#include <csignal>
#include <map>
#include <regex>

#include "cli/run_fixtures.hpp"

namespace inkling::testing {
namespace {

using ::testing::HasSubstr;

/// Everything under the folder, hidden files too.
std::map<std::string, std::string> files_under(const std::filesystem::path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    files[entry.path().lexically_relative(folder)] = entry.is_regular_file() ? contents(entry.path()) : "";
  }
  return files;
}

/// `run` in the script is a call that would replace the folder's output.
int status_of_script(const RunFolder& folder, const std::string& script) {
  const std::string command =
      fmt::format("cd {} && run() {{ exec {} run t.csv --id id --outcome y --seed 2 --out out \"$@\"; }} && {}",
                  shell_word(folder.path()), shell_word(INKLING_PROGRAM), script);
  return std::system(command.c_str());  // NOLINT(bugprone-command-processor)
}

TEST(Faults, CtrlCOrAKillDuringARunLeavesEarlierOutputWhole) {
  const RunFolder folder;
  ASSERT_EQ(folder.run_table(table_csv({.effect = 12}, 1)).status, 0);
  const auto earlier = files_under(folder.path() / "out");
  std::signal(SIGINT, SIG_DFL);  // A job in the background inherits that it is ignored.
  for (const int signal : {SIGINT, SIGKILL}) {
    // The warning of a giveaway shows that the run is under way, and the permutations keep it going.
    const std::string script = fmt::format(
        ": > err; (until grep -q 'given away' err || ! kill -0 $$; do sleep 0.05; done; kill -{} $$) & run "
        "--permutations 1000000 2> "
        "err",
        signal);
    const int status = status_of_script(folder, script);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal) << status;
    EXPECT_TRUE(files_under(folder.path() / "out") == earlier);
  }
}

TEST(Faults, AFullDiskIsAnErrorAndLeavesEarlierOutputWhole) {
  const RunFolder folder;
  ASSERT_EQ(folder.run_table(table_csv({.effect = 1}, 1)).status, 0);
  const auto earlier = files_under(folder.path() / "out");
  // A limit on the size of files fails a write as a full disk does, and needs no root.
  const int status = status_of_script(folder, "ulimit -f 200; run --permutations 0 2> err");
  EXPECT_EQ(WEXITSTATUS(status), 1);
  EXPECT_THAT(contents(folder.path() / "err"), HasSubstr("Error: "));
  EXPECT_TRUE(files_under(folder.path() / "out") == earlier);
}

TEST(Faults, AClosedStandardErrorLosesNoRun) {
  const RunFolder folder;
  ASSERT_EQ(folder.run_table(table_csv({.effect = 1}, 1)).status, 0);
  remove_all(folder.path() / "out");
  // A column of devices gives a warning to write.
  folder.write("t.csv", std::regex_replace(table_csv({.effect = 1}, 1), std::regex("x1"), "device"));
  EXPECT_EQ(status_of_script(folder, "run --permutations 0 2>&-"), 0);
  EXPECT_THAT(folder.output("report.html"), HasSubstr("</html>"));
}

TEST(Faults, IdsAndLabelsStayTextInTablesPagesAndFileNames) {
  const RunFolder folder;
  std::string csv = table_csv({.people = 20, .effect = 1}, 1);
  for (const auto& [from, to] : {std::pair{"person-000", "=1+1"},
                                 {"person-001", "</script>"},
                                 {"person-002", "../x"},
                                 {",yes,", ",=2+2,"},
                                 {",no,", ",</script><b>,"}}) {
    csv = std::regex_replace(csv, std::regex(from), to);
  }
  const ProgramRun run = folder.run_table(csv, {"--positive", "=2+2"});
  ASSERT_EQ(run.status, 0) << run.err;
  const std::string scores = run_program({"score", "out/model.inkling", "t.csv"}, folder.path()).out;
  for (const std::string& table : {folder.output("features.csv"), folder.output("predictions.csv"), scores}) {
    EXPECT_FALSE(std::regex_search(table, std::regex("(^|[,\n])\"?="))) << table;
    const Table read = table_from(table);
    EXPECT_THAT((std::vector{read.cell(0, 0), read.cell(1, 0), read.cell(2, 0)}),
                ::testing::ElementsAre("../x", "</script>", "=1+1"));
  }
  EXPECT_THAT(folder.output("report.html"), ::testing::Not(HasSubstr("</script><b>")));
  EXPECT_FALSE(exists(folder.path() / "x"));
}

}  // namespace
}  // namespace inkling::testing
