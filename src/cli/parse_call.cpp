// The only file that includes CLI11, which is slow to compile.

#include <algorithm>

#include <CLI/CLI.hpp>

#include "cli/command.hpp"
#include "inkling/base/error.hpp"

namespace inkling::cli {
namespace {

void declare(CLI::App& app, const Parameter& parameter) {
  const bool positional = parameter.positional();
  if (!positional && parameter.value.empty()) {
    app.add_flag(flag_for(parameter.name))->description(parameter.help);
    return;
  }
  CLI::Option* option =
      app.add_option(flag_for(parameter.name))->description(parameter.help)->required(parameter.required);
  option->type_name(parameter.value);
  if (parameter.count == Parameter::Count::one) return;
  option->take_all();
  if (positional) option->expected(1, -1)->allow_extra_args();
  if (parameter.count == Parameter::Count::list) option->delimiter(',');
}

void reject_unknown_options(const Command& command, const CLI::App& app) {
  if (app.remaining_size() == 0) return;
  std::vector<std::string> known;
  for (const Parameter& parameter : command.parameters) {
    if (!parameter.positional()) known.push_back(flag_for(parameter.name));
  }
  const std::string word = app.remaining().front();
  throw UsageError("`inkling " + command.name + "` does not take '" + word + "'. " +
                   (word.starts_with('-') && !known.empty() ? suggest(word.substr(0, word.find('=')), known)
                                                            : "Put a value that has spaces in quotes."));
}

}  // namespace

Call parse_call(const std::vector<Command>& commands, const std::vector<std::string>& words) {
  CLI::App app("Measures of motor and cognitive health from typing, language and smartwatch data. For research only.",
               "inkling");
  app.set_version_flag("--version", "inkling " INKLING_VERSION)->description("Print the version and exit");
  app.require_subcommand(1);
  std::vector<std::string> names;
  for (const Command& command : commands) {
    CLI::App* sub = app.add_subcommand(command.name, command.summary)->group("COMMANDS")->allow_extras();
    for (const Parameter& parameter : command.parameters) declare(*sub, parameter);
    names.push_back(command.name);
  }
  if (words.empty()) throw UsageError("name a command.\n" + app.help());
  const auto command = std::ranges::find(commands, words[0], &Command::name);
  if (command == commands.end() && !words[0].starts_with('-')) {
    throw UsageError("there is no command '" + words[0] + "'. " + suggest(words[0], names));
  }

  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    return {.text = app.help()};
  } catch (const CLI::CallForVersion& version) {
    return {.text = std::string(version.what()) + "\n"};
  } catch (const CLI::ParseError& error) {
    if (command == commands.end()) throw UsageError("name a command first. See `inkling --help`.");
    reject_unknown_options(*command, *app.get_subcommand(command->name));
    throw UsageError(std::string(error.what()) + ". See `inkling " + command->name + " --help`.");
  }
  if (command == commands.end()) throw UsageError("name a command first. See `inkling --help`.");

  const CLI::App& sub = *app.get_subcommand(command->name);
  reject_unknown_options(*command, sub);
  std::map<std::string, std::vector<std::string>> values;
  for (const Parameter& parameter : command->parameters) {
    if (const CLI::Option* option = sub.get_option(flag_for(parameter.name)); option->count() > 0) {
      values[parameter.name] = option->results();
    }
  }
  return {&*command, Arguments(std::move(values))};
}

}  // namespace inkling::cli
