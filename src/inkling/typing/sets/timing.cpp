#include "inkling/typing/sets/measuring.hpp"
#include "inkling/typing/sets/sets.hpp"

namespace inkling {
namespace {

struct Timings {
  double keystrokes = 0;
  std::vector<double> holds;
  std::vector<double> flights;
};

Timings timings_of(std::span<const Recording> recordings) {
  Timings timings{.holds = keystroke_values(recordings, &Keystroke::hold_ms),
                  .flights = keystroke_values(recordings, moving_flight_ms)};
  for (const Recording& recording : recordings) timings.keystrokes += recording.amount;
  return timings;
}

Measurer prepare_timing(const Source& /*source*/) {
  return measurer_of<Timings>(
      timings_of,
      {{{"keystrokes", "count", "Keystrokes left after cleaning", "Inkling", false},
        [](const Timings& t) { return t.keystrokes; }},
       {{"hold_mean", "ms", "Mean time from a key's press to its release", "Giancardo et al. 2016"},
        [](const Timings& t) { return mean(t.holds); }},
       {{"flight_mean", "ms", "Mean time from a release to the next press, where under 3 s", "Ntracha et al. 2020"},
        [](const Timings& t) { return mean(t.flights); }}});
}

}  // namespace

FeatureSet timing_set() { return {"timing", "General measures of keystroke timing", prepare_timing}; }

}  // namespace inkling
