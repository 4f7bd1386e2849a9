/// libFuzzer's way in: `fuzz TARGET CORPUS_FOLDER [-FLAG...]`, `fuzz TARGET FILE` to repeat a find, or `fuzz` alone
/// for the targets' names.
#include <algorithm>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>
#include <sys/time.h>

#include "fuzz/targets.hpp"
#include "inkling/base/error.hpp"
#include "inkling/base/parallel.hpp"

namespace {

inkling::fuzz::Target chosen_target;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  const auto targets = inkling::fuzz::all_targets();
  const auto found = std::ranges::find(targets, *count > 2 ? (*words)[1] : "", &inkling::fuzz::Target::name);
  if (found == targets.end()) {
    for (const auto& target : targets) fmt::println("{}", target.name);
    std::exit(*count > 1 ? 2 : 0);
  }
  chosen_target = *found;
  if (const std::filesystem::path corpus = (*words)[2]; is_directory(corpus)) {
    int number = 0;
    for (const std::string& seed : chosen_target.seeds())
      std::ofstream(corpus / fmt::format("seed-{}", ++number), std::ios::binary) << seed;
  }
  (*words)[1] = (*words)[0];
  ++*words;
  --*count;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  // By processor time, since libFuzzer's own limit is by the clock, and so fails on a busy machine.
  std::signal(SIGPROF, [](int) { std::abort(); });
  const itimerval limit{.it_value = {.tv_sec = 10}};
  setitimer(ITIMER_PROF, &limit, nullptr);
  try {
    inkling::with_threads(1, [&] { chosen_target.read({reinterpret_cast<const char*>(bytes), size}); });
  } catch (const inkling::DataError&) {
    return 0;
  } catch (const inkling::UsageError&) {
    return 0;
  }
  return 0;
}
