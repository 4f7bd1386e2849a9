#include "inkling/study/init/init.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"

namespace inkling::cli {
namespace {

void write_study_file(const Arguments& arguments, Console& console) {
  const StudyDraft draft = init_study(arguments.text("DIR"), arguments.text("encoding"));
  std::string text = fmt::format("Wrote {}.\n", draft.file.string());
  for (const std::string& guess : draft.guesses) text += fmt::format("  {}\n", guess);
  console.print(printable(text + "Read it through, correct what is wrong, then run `inkling check` on it.\n"));
}

}  // namespace

Command init_command() {
  return {"init",
          "Look at a folder and write a study.toml for it",
          {
              {"DIR", "", "The folder with the participant sheet and the data", true},
              {"encoding", "NAME", "For files that are not UTF-8, such as windows-1252"},
          },
          write_study_file};
}

}  // namespace inkling::cli
