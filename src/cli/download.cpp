#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "inkling/audio/recogniser.hpp"
#include "inkling/base/resources.hpp"
#include "inkling/study/spec/known_sets.hpp"

namespace inkling::cli {
namespace {

void fetch_set(const Arguments& arguments, Console& console) {
  const std::string folder = arguments.text("out");
  if (const std::string name = arguments.text("NAME"); name.starts_with("whisper")) {
    audio::download_recogniser(arguments.choice("NAME", audio::recogniser_names()), folder, arguments.text("from"),
                               console);
    console.say(fmt::format(
        "{} is in {}.\nCite: Radford et al. (2023), Robust speech recognition via large-scale weak supervision.", name,
        folder));
    return;
  }
  const KnownSet set = download_set(arguments.text("NAME"), folder, arguments.text("from"), console);
  console.say(
      fmt::format("{} is in {}.\nCite: {}", set.settings["name"].text(), folder, set.settings["credit"].text()));
}

}  // namespace

Command download_command() {
  return {"download",
          "Get a public data set or a speech recogniser from its publisher",
          {
              {"NAME", "",
               fmt::format("{}; or {}", fmt::join(resource_names("resources/sets", ".toml"), " or "),
                           fmt::join(audio::recogniser_names(), ", ")),
               true},
              {"out", "DIR", "The folder to put it in", true},
              {"from", "URL", "A mirror that holds the publisher's files"},
          },
          fetch_set};
}

}  // namespace inkling::cli
