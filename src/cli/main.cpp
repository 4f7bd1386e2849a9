#include <cstdlib>
#include <exception>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "inkling/base/error.hpp"
#include "inkling/base/parallel.hpp"
#include "inkling/options/jobs.hpp"
#include "inkling/platform/process.hpp"

namespace inkling::cli {
namespace {

void dispatch(const std::vector<std::string>& words, Console& console) {
  const Call call = parse_call(all_commands(), words);
  if (!call.command) {
    console.print(call.text);
    return;
  }
  with_threads(chosen_threads(call.arguments), [&] { call.command->run(call.arguments, console); });
  console.finish();
}

}  // namespace
}  // namespace inkling::cli

int main(int count, char** words) {
  inkling::prepare_process();
  inkling::cli::Console console;
  try {
    inkling::cli::dispatch({words + 1, words + count}, console);
    return 0;
  } catch (const std::exception& error) {
    console.say(std::string("Error: ") + error.what());
    return dynamic_cast<const inkling::UsageError*>(&error) ? 2 : 1;
  }
}
