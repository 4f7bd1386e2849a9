#include "inkling/wearable/log.hpp"

#include <cmath>
#include <memory>
#include <utility>

namespace inkling {

bool LogWriter::accepts(Quantity quantity, bool has_time, std::optional<double> value) {
  if (!has_time) {
    quality_->drop("unreadable time");
  } else if (!value) {
    quality_->drop("unreadable value");
  } else if (!is_possible(quantity, *value)) {
    // Devices write a heart rate of 0 where they have none.
    if (*value != 0) quality_->drop("impossible value");
  } else {
    log_.shows_steps |= quantity == Quantity::steps;
    return true;
  }
  return false;
}

bool LogWriter::accepts(std::chrono::seconds length) {
  const bool possible = length.count() >= 0 && length <= std::chrono::days(2);
  if (!possible) quality_->drop("impossible duration");
  return possible;
}

void LogWriter::add(const Sample& sample, Sensor sensor, std::string_view name) {
  if (!accepts(sample.quantity, sample.start.has_value(), sample.value) || !accepts(sample.length)) return;
  auto found = log_.tracks.find(std::tuple(sample.quantity, sensor, name));
  if (found == log_.tracks.end()) found = log_.tracks.try_emplace({sample.quantity, sensor, std::string(name)}).first;
  if (is_rate(sample.quantity)) {
    found->second.add_reading(sample.start->after(sample.length / 2), *sample.value);
  } else if (!found->second.add_amount(*sample.start, sample.length, *sample.value)) {
    quality_->drop("duplicate");
  }
}

void LogWriter::add_sleep(std::optional<Moment> start, std::chrono::seconds length, SleepState state, Sensor sensor) {
  if (!start) {
    quality_->drop("unreadable time");
  } else if (accepts(length) && length.count() > 0) {
    log_.sleep.push_back({*start, start->after(length), state, sensor});
  }
}

void LogWriter::state(std::optional<Day> day, Quantity quantity, std::optional<double> value) {
  if (!accepts(quantity, day.has_value(), value)) return;
  double& kept = log_.stated[*day][quantity];
  kept = std::fmax(kept, *value);
}

std::vector<Recording> LogWriter::finish(const std::string& participant) && {
  std::vector<Recording> recordings;
  if (log_.tracks.empty() && log_.sleep.empty() && log_.stated.empty() && !log_.shows_workouts) return recordings;
  // Shared, since a log can be large and recordings are copied.
  recordings.push_back(
      {.origin = {.participant = participant}, .content = std::make_shared<const WearLog>(std::move(log_))});
  return recordings;
}

std::vector<Recording> finish_all(std::map<std::string, LogWriter, std::less<>> people) {
  std::vector<Recording> recordings;
  for (auto& [participant, writer] : people) {
    for (Recording& recording : std::move(writer).finish(participant)) recordings.push_back(std::move(recording));
  }
  return recordings;
}

}  // namespace inkling
