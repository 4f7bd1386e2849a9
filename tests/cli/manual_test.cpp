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
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("./inkling ")) continue;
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

TEST(Manual, TheTutorialsCommandsWork) { EXPECT_GE(follow_page("docs/tutorial.md"), 8); }

}  // namespace
}  // namespace inkling::testing
