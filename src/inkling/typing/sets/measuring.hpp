#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "inkling/dataset/modality.hpp"
#include "inkling/stats/summary.hpp"
#include "inkling/typing/keystroke.hpp"

namespace inkling {

/// A longer flight or latency is a pause, which says nothing of movement.
inline constexpr double movement_limit_ms = 3000;

template <class Visit>
void for_each_keystroke(std::span<const Recording> recordings, Visit visit) {
  for (const Recording& recording : recordings) {
    for (const Keystroke& keystroke : recording.as<Typing>().keystrokes) visit(keystroke);
  }
}

/// `value(keystroke)` over the recordings, without the missing ones.
template <class Value>
std::vector<double> keystroke_values(std::span<const Recording> recordings, Value value) {
  std::vector<double> values;
  for_each_keystroke(recordings, [&](const Keystroke& keystroke) {
    if (const double found = std::invoke(value, keystroke); !is_missing(found)) values.push_back(found);
  });
  return values;
}

inline double moving_flight_ms(const Keystroke& k) { return k.flight_ms < movement_limit_ms ? k.flight_ms : missing; }
inline double moving_latency_ms(const Keystroke& k) {
  return k.latency_ms < movement_limit_ms ? k.latency_ms : missing;
}

/// Missing with fewer than 5 values, where it would say more of chance than of the typist.
inline double steady_quantile(Values values, double probability) {
  return values.size() < 5 ? missing : quantile(values, probability);
}

/// A feature beside its formula, over a set's own summary of a row.
template <class Summary>
struct TypingMeasure {
  Feature feature;
  std::function<double(const Summary&)> value;
};

template <class Summary>
Measurer measurer_of(Summary (*summarise)(std::span<const Recording>), std::vector<TypingMeasure<Summary>> measures) {
  Measurer measurer;
  for (const auto& measure : measures) measurer.features.push_back(measure.feature);
  measurer.measure = [summarise, measures = std::move(measures)](std::span<const Recording> recordings) {
    const Summary summary = summarise(recordings);
    Measures row;
    for (const auto& measure : measures) row.values.push_back(measure.value(summary));
    return row;
  };
  return measurer;
}

}  // namespace inkling
