#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "inkling/learn/catalogue.hpp"

namespace inkling {

/// Values that replace the options of a step, or of the last step of a list: one point of a tuning grid.
using OptionValues = std::map<std::string, Settings, std::less<>>;

/// Turns a recipe's words into steps.
struct StepReader {
  Settings pipelines;
  std::function<StepPtr(StepPtr)> wrap;
  /// The named pipelines being read, so that one that contains itself is an error.
  std::vector<std::string> open;

  StepPtr read(const Settings& step, const OptionValues& overrides = {}) const;
};

/// What a recipe says about one step, with the defaults and bounds that the step declared.
class Options {
 public:
  Options(const StepEntry& entry, Settings table, OptionValues overrides, const StepReader& reader);

  const std::string& step_name() const { return entry_->name; }
  Settings operator[](std::string_view name) const;
  bool has(std::string_view name) const { return (*this)[name].present(); }

  double number(std::string_view name) const;
  /// For an option that may be left out and has no default.
  double number_or(std::string_view name, double absent) const { return has(name) ? number(name) : absent; }
  int integer(std::string_view name) const;
  int integer_or(std::string_view name, int absent) const { return has(name) ? integer(name) : absent; }
  bool flag(std::string_view name) const;
  std::string choice(std::string_view name) const;
  const StepOption& declared(std::string_view name) const;

  StepPtr step(const Settings& step) const { return reader_->read(step); }
  /// A step or pipeline that must end in a model.
  StepPtr model(const Settings& step, const OptionValues& overrides = {}) const;
  /// A list of one or more of those.
  std::vector<StepPtr> models(std::string_view name) const;

 private:
  const StepEntry* entry_;
  Settings table_;
  OptionValues overrides_;
  const StepReader* reader_;
};

}  // namespace inkling
