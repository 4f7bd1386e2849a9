#include <cstdlib>
#include <exception>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "inkling/base/error.hpp"
#include "inkling/base/parallel.hpp"
#include "inkling/options/jobs.hpp"

namespace inkling::cli {
namespace {

/// Each fold and each file frees what the next will ask for. Handing it back in between costs a tenth of a run.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 8'000'000);
  mallopt(M_TRIM_THRESHOLD, 16'000'000);
#endif
}

void dispatch(const std::vector<std::string>& words, Console& console) {
  // In the order of the help.
  const std::vector<Command> commands{
      demo_command(),          //
      simulate_command(),      //
      download_command(),      //
      init_command(),          //
      check_command(),         //
      features_command(),      //
      run_command(),           //
      score_command(),         //
      track_command(),         //
      parse_command(),         //
      train_parser_command(),  //
      train_motor_command(),   //
      serve_command(),         //
      record_command(),        //
      list_command(),          //
  };
  const Call call = parse_call(commands, words);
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
  inkling::cli::keep_freed_memory();
  inkling::cli::Console console;
  try {
    inkling::cli::dispatch({words + 1, words + count}, console);
    return 0;
  } catch (const std::exception& error) {
    console.say(std::string("Error: ") + error.what());
    return dynamic_cast<const inkling::UsageError*>(&error) ? 2 : 1;
  }
}
