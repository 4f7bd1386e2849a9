#pragma once

#include <atomic>
#include <csignal>

namespace inkling::cli {

/// Set by Ctrl-C, a polite kill or a closed terminal, so that a command that runs until then can end in order.
inline const std::atomic<bool>& interruption() {
  static std::atomic<bool> interrupted = false;
  const auto note = [](int number) {
    interrupted = true;
    // A second one ends the program at once.
    std::signal(number, SIG_DFL);
  };
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, note) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  // Going over a limit on file size is then an error like a full disk, not the end of the program.
  std::signal(SIGXFSZ, SIG_IGN);
  return interrupted;
}

}  // namespace inkling::cli
