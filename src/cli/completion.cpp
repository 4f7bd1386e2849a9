#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"

namespace inkling::cli {
namespace {

std::string bash_completion() {
  std::string names;
  std::string cases;
  for (const Command& command : all_commands()) {
    names += command.name + ' ';
    cases += fmt::format("    {}) words='--help", command.name);
    for (const Parameter& parameter : command.parameters)
      cases += parameter.positional() ? "" : ' ' + flag_for(parameter.name);
    cases += "' ;;\n";
  }
  return fmt::format(R"sh(_inkling() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  if [ "$COMP_CWORD" = 1 ]; then
    words='{}--help --version'
  elif [[ $word == -* ]]; then case ${{COMP_WORDS[1]}} in
{}  esac; fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _inkling inkling ./inkling
)sh",
                     names, cases);
}

void print_completion(const Arguments& arguments, Console& console) {
  const bool zsh = arguments.choice("SHELL", {"bash", "zsh"}) == "zsh";
  console.print((zsh ? "autoload -U +X bashcompinit && bashcompinit\n" : "") + bash_completion());
}

}  // namespace

Command completion_command() {
  return {"completion",
          "Print a script that lets the Tab key complete commands and options",
          {{"SHELL", "", "bash or zsh", true}},
          print_completion};
}

}  // namespace inkling::cli
