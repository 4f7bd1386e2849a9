#include <sstream>

#include "support/program.hpp"

namespace inkling::testing {
namespace {

/// Runs each of the page's lines that calls `./inkling`, in order, in one folder. Gives how many it ran.
int follow_page(const std::string& page) {
  const Scratch folder;
  std::filesystem::create_symlink(INKLING_PROGRAM, folder.path() / "inkling");
  std::istringstream lines(contents(std::filesystem::path(INKLING_SOURCE) / page));
  int count = 0;
  bool in_commands = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) in_commands = line == "```sh";
    if (!in_commands || !line.starts_with("./inkling ")) continue;
    // A server runs until it is stopped.
    if (line.starts_with("./inkling serve"))
      line = fmt::format("timeout --foreground --preserve-status 2 {} --port 0", line);
    // Tests stay off the network, so the local copy stands in.
    if (line.starts_with("./inkling download neuroqwerty --out data/neuroqwerty")) {
      line = "mkdir data && ln -s " + shell_word(absolute(public_data("neuroqwerty"))) + " data/neuroqwerty";
    }
    const std::string command = "cd " + shell_word(folder.path()) + " && (" + line + "\n) > log 2>&1";
    // NOLINTNEXTLINE(bugprone-command-processor)
    EXPECT_EQ(std::system(command.c_str()), 0) << line << "\n" << contents(folder.path() / "log");
    ++count;
  }
  return count;
}

TEST(Manual, TheReadmesCommandsWork) {
  REQUIRE_PUBLIC_DATA();
  EXPECT_GE(follow_page("README.md"), 4);
}

TEST(Manual, TheGuidesCommandsWork) {
  for (const auto& page : std::filesystem::directory_iterator(std::filesystem::path(INKLING_SOURCE) / "docs/guide")) {
    if (page.path().extension() == ".md") {
      EXPECT_GE(follow_page(page.path()), 1) << page.path();
    }
  }
}

TEST(Manual, TheReferenceIsCurrent) {
  for (const std::string what : {"commands", "keys", "formats", "features"}) {
    EXPECT_TRUE(run_program({"list", what, "--markdown"}).out ==
                contents(std::filesystem::path(INKLING_SOURCE) / "docs/reference" / (what + ".md")))
        << fmt::format("Run: ./inkling list {0} --markdown > docs/reference/{0}.md", what);
  }
}

TEST(Manual, TabCompletesCommandsAndTheirOptions) {
  const Scratch folder;
  folder.write("try", run_program({"completion", "bash"}).out + R"(
    COMP_WORDS=(inkling sc) COMP_CWORD=1; _inkling; echo "${COMPREPLY[*]}"
    COMP_WORDS=(inkling run --hold) COMP_CWORD=2; _inkling; echo "${COMPREPLY[*]}")");
  // NOLINTNEXTLINE(bugprone-command-processor)
  ASSERT_EQ(std::system(("cd " + shell_word(folder.path()) + " && bash try > out").c_str()), 0);
  EXPECT_EQ(contents(folder.path() / "out"), "score\n--hold-out\n");
}

}  // namespace
}  // namespace inkling::testing
