#include "inkling/learn/motor/source.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "inkling/base/resources.hpp"
#include "inkling/base/text.hpp"
#include "inkling/io/file.hpp"

namespace inkling::motor {
namespace {

/// Pretraining needs no scores, so it can use more of each person's windows.
constexpr int pretraining_factor = 10;

std::shared_ptr<const MotorNetwork> network_named(const Settings& name) {
  if (!name.present()) {
    static const auto built_in = std::make_shared<const MotorNetwork>(
        read_network_file(resource("resources/networks/motor.network"), "the built-in network"));
    return built_in;
  }
  const std::filesystem::path path = std::filesystem::path(name.place().file).parent_path() / name.text();
  if (!is_regular_file(path))
    name.fail(fmt::format("there is no file '{}'. Paths start at the recipe.", path.string()));
  return std::make_shared<const MotorNetwork>(read_network_file(File::on_disk(path).bytes(), path.string()));
}

}  // namespace

std::vector<StepOption> Source::options_after(std::vector<StepOption> own) {
  own.insert(own.end(), {{"network", {}, "A file from `train-motor` to start from; the built-in network by default."},
                         {"pretrain", false, "Starts from no network, and pretrains on the training people."},
                         {"epochs", Schedule{}.epochs, "Of each stage of training.", {1, 10'000}},
                         {"windows",
                          Schedule{}.windows,
                          "Drawn from each person in an epoch; ten times as many in pretraining.",
                          {1, 10'000}}});
  return own;
}

Source Source::read(const Options& options) {
  const bool pretrains = options.flag("pretrain");
  if (pretrains && options.has("network")) options["network"].fail("give 'network' or 'pretrain', not both.");
  return {pretrains ? nullptr : network_named(options["network"]),
          {options.integer("epochs"), options.integer("windows")}};
}

std::shared_ptr<const Autoencoder> Source::autoencoder_for(const Predictors& training, Random random) const {
  if (given && !any_among(given->autoencoder->seen, training)) return given->autoencoder;
  Progress silent;
  Autoencoder own =
      pretrain(WindowPool(training), {schedule.epochs, pretraining_factor * schedule.windows}, random, silent);
  own.seen.clear();  // The folds already keep these people from being tested.
  return std::make_shared<const Autoencoder>(std::move(own));
}

std::string Source::describe() const {
  return fmt::format("a convolutional network on raw sequences ({}; any fine-tuning for {} of {} a person)",
                     given ? "pretrained on other people" : "pretrained on the training participants",
                     count_of(schedule.epochs, "epoch"), count_of(schedule.windows, "window"));
}

}  // namespace inkling::motor
