#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include <sys/wait.h>

#include "support/testing.hpp"

namespace inkling::testing {

struct ProgramRun {
  /// -1 if a signal ended it.
  int status = -1;
  std::string out;
  std::string err;
};

inline std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

/// Runs the built program in `folder`. Standard output goes to `output` if one is given.
inline ProgramRun run_program(const std::vector<std::string>& arguments, const std::filesystem::path& folder = ".",
                              const std::filesystem::path& output = {}) {
  const Scratch streams;
  std::string command = "cd " + shell_word(folder) + " && exec " + shell_word(INKLING_PROGRAM);
  for (const std::string& argument : arguments) command += " " + shell_word(argument);
  command += " </dev/null >" + shell_word(output.empty() ? streams.path() / "out" : output) + " 2>" +
             shell_word(streams.path() / "err");
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents(streams.path() / "out"),
          contents(streams.path() / "err")};
}

}  // namespace inkling::testing
