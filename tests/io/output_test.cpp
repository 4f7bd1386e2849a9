#include "inkling/io/output.hpp"

#include <csignal>
#include <thread>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/testing.hpp"

namespace inkling {
namespace {

using namespace inkling::testing;
using namespace ::testing;

/// The entries that a user sees, with their contents.
std::string visible_in(const std::filesystem::path& folder) {
  std::string text;
  for (const char* name : {"a", "b", "sub/c", "mine"})
    if (std::filesystem::exists(folder / name)) text += name + ("=" + contents(folder / name)) + " ";
  return text;
}

TEST(Output, ReplacesEarlierOutputAndLeavesOtherFiles) {
  const Scratch scratch;
  scratch.write("mine", "m");
  write_output(scratch.path(), {{"a", "1"}, {"sub/c", "1"}});
  write_output(scratch.path(), {{"a", "2"}, {"b", "2"}});
  EXPECT_EQ(visible_in(scratch.path()), "a=2 b=2 mine=m ");
  EXPECT_FALSE(std::filesystem::exists(scratch.path() / "sub"));
  EXPECT_FALSE(std::filesystem::is_symlink(scratch.path() / "a"));
}

TEST(Output, UnrelatedOutputInTheSameFolderStays) {
  const Scratch scratch;
  write_output(scratch.path(), {{"a", "1"}});
  write_output(scratch.path(), {{"b", "2"}});
  write_output(scratch.path(), {{"a", "3"}});
  EXPECT_EQ(visible_in(scratch.path()), "a=3 b=2 ");
}

TEST(Output, NeverReplacesOrRemovesAUsersWork) {
  const Scratch scratch;
  write_output(scratch.path(), {{"a", "1"}, {"b", "1"}});
  scratch.write("mine", "m");
  scratch.write("b", "edited");
  EXPECT_THAT(error_of([&] { check_output(scratch.path(), {"a", "mine"}); }), HasSubstr("mine: Inkling did not write"));
  EXPECT_THAT(error_of([&] { write_output(scratch.path(), {{"a", "2"}, {"b", "2"}}); }),
              HasSubstr("b: This file has changed"));
  EXPECT_EQ(visible_in(scratch.path()), "a=1 b=edited mine=m ");
  write_output(scratch.path(), {{"a", "3"}});
  EXPECT_EQ(visible_in(scratch.path()), "a=3 b=edited mine=m ");
}

TEST(Output, StaysInsideItsFolder) {
  const Scratch scratch;
  EXPECT_THAT(error_of([&] { write_output(scratch.path() / "out", {{"../x", ""}}); }), HasSubstr("cannot name a file"));
  EXPECT_THAT(error_of([&] { check_output(scratch.write("file", "") / "out", {"a"}); }), HasSubstr("This is a file"));
}

TEST(Output, GoesToTheCurrentFolder) {
  const Scratch scratch;
  const auto before = std::filesystem::current_path();
  std::filesystem::current_path(scratch.path());
  write_output(".", {{"a", "1"}});
  write_output(".", {{"a", "2"}, {"sub/c", "2"}});
  std::filesystem::current_path(before);
  EXPECT_EQ(visible_in(scratch.path()), "a=2 sub/c=2 ");
}

TEST(Output, AFailedWriteLeavesEarlierOutputWhole) {
  const Scratch scratch;
  write_output(scratch.path(), {{"a", "1"}, {"b", "1"}});
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{1000, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const std::string error =
      error_of([&] { write_output(scratch.path(), {{"a", "2"}, {"b", std::string(5000, '2')}}); });
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);
  EXPECT_THAT(error, HasSubstr("could not be written"));
  EXPECT_EQ(visible_in(scratch.path()), "a=1 b=1 ");
  EXPECT_FALSE(std::filesystem::exists(scratch.path() / ".inkling-staging"));
}

TEST(Output, AKillAtAnyMomentLeavesOneWholeOutput) {
  const Scratch scratch;
  const auto write_both = [&] {
    write_output(scratch.path(), {{"a", "1"}, {"b", "1"}});
    write_output(scratch.path(), {{"a", "2"}, {"sub/c", "2"}});
  };
  write_both();
  for (int trial = 0; trial < 100; ++trial) {
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
      while (error_of(write_both) == "(no error)") {
      }
      _exit(1);
    }
    std::this_thread::sleep_for(std::chrono::microseconds(150 * trial));
    kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status));
    ASSERT_THAT(visible_in(scratch.path()), AnyOf("a=1 b=1 ", "a=2 sub/c=2 "));
  }
  write_both();
  EXPECT_EQ(visible_in(scratch.path()), "a=2 sub/c=2 ");
}

}  // namespace
}  // namespace inkling
