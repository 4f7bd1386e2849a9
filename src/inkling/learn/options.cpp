#include "inkling/learn/options.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "inkling/learn/composites/pipeline.hpp"

namespace inkling {
namespace {

constexpr std::size_t max_open_pipelines = 20;

[[noreturn]] void fail_unknown_step(const Settings& name, const StepReader& reader) {
  if (reader.pipelines[name.text()].present()) {
    name.fail(fmt::format("the pipeline '{}' contains itself. Take it out of its own steps.", name.text()));
  }
  std::vector<std::string> known = reader.pipelines.keys();
  for (const StepEntry& entry : step_catalogue()) known.push_back(entry.name);
  name.fail(fmt::format("unknown step '{}'. {}", name.text(), suggest(name.text(), known)));
}

/// A bare name stands for a table with no options, on the same line.
Settings as_table(const Settings& name) {
  const Place place = name.place();
  return Settings(Json{{"table", Json::object()}}, place.file, {{"/table", place.line}})["table"];
}

}  // namespace

StepPtr StepReader::read(const Settings& step, const OptionValues& overrides) const {
  if (step.json().is_array()) {
    const std::vector<Settings> items = step.items();
    if (items.empty()) step.fail("this list of steps is empty. Name at least one step.");
    std::vector<StepPtr> steps;
    steps.reserve(items.size());
    for (const Settings& item : items) steps.push_back(read(item, &item == &items.back() ? overrides : OptionValues{}));
    return make_pipeline(std::move(steps));
  }
  const bool table = step.json().is_object();
  const Settings name = table ? step["step"] : step;
  const std::string text = name.text();
  if (pipelines[text].present() && std::ranges::find(open, text) == open.end()) {
    if (open.size() == max_open_pipelines) {
      name.fail("the pipelines name one another deeper than the limit of 20 levels. Simplify them.");
    }
    OptionValues all = overrides;
    for (const std::string& key : table ? step.keys() : std::vector<std::string>{}) {
      if (key != "step") all.emplace(key, step[key]);
    }
    StepReader inner = *this;
    inner.open.push_back(text);
    return inner.read(pipelines[text], all);
  }
  const StepEntry* entry = find_step(text);
  if (!entry) fail_unknown_step(name, *this);
  return wrap(entry->make(Options(*entry, table ? step : as_table(step), overrides, *this)));
}

Options::Options(const StepEntry& entry, Settings table, OptionValues overrides, const StepReader& reader)
    : entry_(&entry), table_(std::move(table)), overrides_(std::move(overrides)), reader_(&reader) {
  std::vector<std::string> names;
  names.reserve(entry.options.size());
  for (const StepOption& option : entry.options) names.push_back(option.name);
  const auto check = [&](const std::string& key) {
    if (std::ranges::find(names, key) != names.end()) return;
    (*this)[key].fail(fmt::format("the step '{}' has no setting '{}'. {}", entry.name, key,
                                  names.empty() ? "Take it out." : suggest(key, names)));
  };
  for (const std::string& key : table_.keys()) {
    if (key != "step") check(key);
  }
  for (const auto& [key, value] : overrides_) check(key);
}

Settings Options::operator[](std::string_view name) const {
  const auto found = overrides_.find(name);
  return found == overrides_.end() ? table_[name] : found->second;
}

const StepOption& Options::declared(std::string_view name) const {
  const auto found = std::ranges::find(entry_->options, name, &StepOption::name);
  if (found == entry_->options.end()) throw std::logic_error(fmt::format("'{}' is not declared", name));
  return *found;
}

double Options::number(std::string_view name) const {
  const StepOption& option = declared(name);
  return has(name) || option.fallback.is_null() ? (*this)[name].number(option.bounds) : option.fallback.get<double>();
}

int Options::integer(std::string_view name) const {
  const StepOption& option = declared(name);
  return has(name) || option.fallback.is_null() ? (*this)[name].integer(option.bounds) : option.fallback.get<int>();
}

bool Options::flag(std::string_view name) const { return (*this)[name].flag_or(declared(name).fallback.get<bool>()); }

std::string Options::choice(std::string_view name) const {
  const StepOption& option = declared(name);
  return has(name) ? (*this)[name].choice(option.choices) : option.fallback.get<std::string>();
}

StepPtr Options::model(const Settings& step, const OptionValues& overrides) const {
  StepPtr model = reader_->read(step, overrides);
  if (!model->predicts()) {
    step.fail(fmt::format("'{}' needs steps that end in a model. Add one, such as \"linear\".", step_name()));
  }
  return model;
}

std::vector<StepPtr> Options::models(std::string_view name) const {
  std::vector<StepPtr> all;
  for (const Settings& item : (*this)[name].items()) all.push_back(model(item));
  if (all.empty()) {
    (*this)[name].fail(fmt::format("'{}' needs '{}', a list of one or more models or pipelines.", step_name(), name));
  }
  return all;
}

}  // namespace inkling
