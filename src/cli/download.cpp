#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "inkling/base/resources.hpp"
#include "inkling/study/spec/known_sets.hpp"

namespace inkling::cli {
namespace {

void fetch_set(const Arguments& arguments, Console& console) {
  const std::string folder = arguments.text("out");
  const KnownSet set = download_set(arguments.text("NAME"), folder, arguments.text("from"), console);
  console.say(
      fmt::format("{} is in {}.\nCite: {}", set.settings["name"].text(), folder, set.settings["credit"].text()));
}

}  // namespace

Command download_command() {
  return {"download",
          "Get a public data set from its publisher",
          {
              {"NAME", "", fmt::format("{}", fmt::join(resource_names("resources/sets", ".toml"), " or ")), true},
              {"out", "DIR", "The folder to put it in", true},
              {"from", "URL", "A mirror that holds the publisher's files"},
          },
          fetch_set};
}

}  // namespace inkling::cli
