#include <algorithm>
#include <cmath>
#include <numeric>

#include "inkling/typing/sets/measuring.hpp"
#include "inkling/typing/sets/sets.hpp"

namespace inkling {
namespace {

/// A longer hold is deliberate (Ntracha et al. 2020), and a longer latency is a pause (Adams 2017).
constexpr double longest_tap_ms = 700;
constexpr double longest_stride_ms = 800;
/// Fewer keystrokes than these say more of chance than of a hand, or of a session's course.
constexpr std::size_t fewest_for_hand = 20;
constexpr std::size_t fewest_for_fatigue = 100;

/// The mean of the middle half. It resists outliers like the median, but does not stick to a coarse clock's ticks.
double middle_mean(std::vector<double> values) {
  if (values.size() < fewest_for_hand) return missing;
  const auto first = values.begin() + std::ssize(values) / 4;
  const auto last = values.end() - std::ssize(values) / 4;
  std::ranges::nth_element(values, first);
  std::nth_element(first, last, values.end());
  return std::accumulate(first, last, 0.0) / static_cast<double>(last - first);
}

double log_ratio(double a, double b) { return a > 0 && b > 0 ? std::log(a / b) : missing; }

struct Movements {
  std::vector<double> holds;
  std::vector<double> latencies;
  /// What the clock's rounding of both ends adds to the holds' summed squares.
  double rounding = 0;

  double hold_sd() const {
    if (holds.size() < fewest_for_hand) return missing;
    return std::sqrt(std::max(0.0, variance(holds) - rounding / static_cast<double>(holds.size())));
  }
};

/// The measures of one hand, or of all keys.
struct HandTiming {
  double hold;
  double hold_sd;
  double latency;

  explicit HandTiming(const Movements& own)
      : hold(middle_mean(own.holds)), hold_sd(own.hold_sd()), latency(middle_mean(own.latencies)) {}
};

struct Timings {
  double keystrokes;
  double hold_mean;
  double flight_mean;
  HandTiming left, right, all;
  double hold_irregularity;
  double latency_variation;
  double hold_fatigue;

  /// The larger of the hands' values; that of all keys where the logger does not name hands.
  double worse(double HandTiming::* measure) const {
    const double larger = std::fmax(left.*measure, right.*measure);
    return is_missing(larger) ? all.*measure : larger;
  }
  double asymmetry(double HandTiming::* measure) const { return std::abs(log_ratio(left.*measure, right.*measure)); }
};

/// Space, backspace and the like are struck in other ways than letters, and not by both hands alike.
bool is_finger_tap(const Keystroke& k) {
  return k.key.hand == Hand::left || k.key.hand == Hand::right || is_alphanumeric(k.key.category) ||
         k.key.category == Category::unknown;
}

bool follows_closely(const Keystroke& k) {
  return k.latency_ms > 0 && k.latency_ms <= longest_stride_ms && k.previous_hand != Hand::neither;
}

/// How the holds of a session's second half compare with its first.
double session_fatigue(std::span<const double> holds) {
  if (holds.size() < fewest_for_fatigue) return missing;
  const auto middle = holds.begin() + std::ssize(holds) / 2;
  return log_ratio(middle_mean({middle, holds.end()}), middle_mean({holds.begin(), middle}));
}

Timings timings_of(std::span<const Recording> recordings) {
  Movements left;
  Movements right;
  Movements all;
  std::vector<double> steps;
  std::vector<double> fatigues;
  std::vector<double> lengths;
  double keystrokes = 0;
  for (const Recording& recording : recordings) {
    const auto tick = recording.notes.find("clock tick (ms)");
    const double rounding = tick == recording.notes.end() ? 0 : tick->second * tick->second / 6;
    const std::size_t first = all.holds.size();
    const auto add = [&](Movements& own, const Keystroke& k) {
      if (follows_closely(k)) own.latencies.push_back(k.latency_ms);
      if (!(k.hold_ms < longest_tap_ms)) return;
      own.holds.push_back(k.hold_ms);
      own.rounding += rounding;
    };
    for (const Keystroke& k : recording.as<Typing>().keystrokes) {
      if (!is_finger_tap(k)) continue;
      add(all, k);
      if (k.key.hand == Hand::left) add(left, k);
      if (k.key.hand == Hand::right) add(right, k);
      const double previous_hold = k.latency_ms - k.flight_ms;
      if (follows_closely(k) && k.hold_ms < longest_tap_ms && previous_hold > 1 && previous_hold < longest_tap_ms) {
        steps.push_back(std::abs(std::log(k.hold_ms / previous_hold)));
      }
    }
    fatigues.push_back(session_fatigue(std::span(all.holds).subspan(first)));
    lengths.push_back(static_cast<double>(all.holds.size() - first));
    keystrokes += recording.amount;
  }
  const Moments rhythm = moments(all.latencies);
  return {keystrokes,
          mean(keystroke_values(recordings, &Keystroke::hold_ms)),
          mean(keystroke_values(recordings, moving_flight_ms)),
          HandTiming(left),
          HandTiming(right),
          HandTiming(all),
          steps.size() < fewest_for_hand ? missing : mean(steps),
          all.latencies.size() < fewest_for_hand ? missing : rhythm.sd / rhythm.mean,
          weighted_mean(fatigues, lengths)};
}

Measurer prepare_timing(const Source& /*source*/) {
  return measurer_of<Timings>(
      timings_of,
      {{{"keystrokes", "count", "Keystrokes left after cleaning", "Inkling", false}, &Timings::keystrokes},
       {{"hold_mean", "ms", "Mean time from a key's press to its release", "Giancardo et al. 2016"},
        &Timings::hold_mean},
       {{"flight_mean", "ms", "Mean time from a release to the next press, where under 3 s", "Ntracha et al. 2020"},
        &Timings::flight_mean},
       {{"hold_slower_hand", "ms", "Mean of the middle half of holds under 700 ms, in the slower hand", "Inkling"},
        [](const Timings& t) { return t.worse(&HandTiming::hold); }},
       {{"hold_sd_worse_hand", "ms", "SD of holds under 700 ms, less the clock's rounding, in the more variable hand",
         "Inkling"},
        [](const Timings& t) { return t.worse(&HandTiming::hold_sd); }},
       {{"hold_irregularity", "log ratio", "Mean absolute log ratio of one hold to the one before", "Inkling"},
        &Timings::hold_irregularity},
       {{"hold_asymmetry", "log ratio", "Absolute log ratio of the hands' middle-half mean holds", "Inkling"},
        [](const Timings& t) { return t.asymmetry(&HandTiming::hold); }},
       {{"hold_sd_asymmetry", "log ratio", "Absolute log ratio of the hands' SDs of holds", "Inkling"},
        [](const Timings& t) { return t.asymmetry(&HandTiming::hold_sd); }},
       {{"hold_fatigue", "log ratio", "Middle-half mean hold in a session's second half against its first", "Inkling"},
        &Timings::hold_fatigue},
       {{"latency_typical", "ms", "Mean of the middle half of press-to-press times up to 800 ms", "Inkling"},
        [](const Timings& t) { return t.all.latency; }},
       {{"latency_variation", "ratio", "SD over mean of press-to-press times up to 800 ms", "Inkling"},
        &Timings::latency_variation},
       {{"latency_asymmetry", "log ratio", "Absolute log ratio of the typical latencies before left and right keys",
         "Inkling"},
        [](const Timings& t) { return t.asymmetry(&HandTiming::latency); }}});
}

}  // namespace

FeatureSet timing_set() {
  return {"timing", "Slowness, variability, asymmetry, rhythm and fatigue of keystrokes", prepare_timing};
}

}  // namespace inkling
