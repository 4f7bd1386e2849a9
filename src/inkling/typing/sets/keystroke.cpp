#include <fmt/format.h>

#include "inkling/typing/sets/measuring.hpp"
#include "inkling/typing/sets/sets.hpp"

namespace inkling {
namespace {

using TaskRecordings = std::span<const Recording>;

struct KeyInterval {
  const char* name;
  const char* plural;
  double (*of)(const Keystroke&);
};

struct KeyGroup {
  const char* name;
  const char* keys;
  bool (*includes)(Key);
};

/// A logger that leaves keys out does not time overlaps either.
double overlap_share(TaskRecordings recordings) {
  double overlaps = 0;
  double flights = 0;
  for (const Recording& recording : recordings) {
    const auto& typing = recording.as<Typing>();
    if (!typing.logs_every_key) continue;
    for (const Keystroke& keystroke : typing.keystrokes) {
      flights += keystroke.flight_ms < movement_limit_ms;
      overlaps += keystroke.flight_ms < 0;
    }
  }
  return ratio(overlaps, flights);
}

Measurer prepare_keystroke(const Source& /*source*/) {
  const std::string family = "After Holmes et al. 2022";
  const KeyInterval hold{"hold", "holds", [](const Keystroke& k) { return k.hold_ms; }};
  const KeyInterval flight{"flight", "flights under 3 s", moving_flight_ms};
  const KeyInterval latency{"latency", "latencies under 3 s", moving_latency_ms};
  const std::vector<KeyGroup> groups{
      {"letter", "letters and digits", [](Key k) { return is_alphanumeric(k.category); }},
      {"space", "spaces", [](Key k) { return k.category == Category::space; }},
      {"punctuation", "punctuation", [](Key k) { return is_punctuation(k.category); }},
      {"top", "top-row keys", [](Key k) { return k.zone == Zone::top; }},
      {"home", "home-row keys", [](Key k) { return k.zone == Zone::home; }},
      {"bottom", "bottom-row keys", [](Key k) { return k.zone == Zone::bottom; }},
      {"left", "left-hand keys", [](Key k) { return k.hand == Hand::left; }},
      {"right", "right-hand keys", [](Key k) { return k.hand == Hand::right; }}};

  std::vector<TypingMeasure<TaskRecordings>> measures;
  for (const KeyInterval& interval : {hold, flight, latency}) {
    const auto add = [&](const char* suffix, const char* label, double (*statistic)(Values)) {
      measures.push_back(
          {{fmt::format("key_{}_{}", interval.name, suffix), "ms", fmt::format("{} of {}", label, interval.plural),
            family},
           [=](TaskRecordings recordings) { return statistic(keystroke_values(recordings, interval.of)); }});
    };
    add("median", "Median", [](Values v) { return steady_quantile(v, 0.5); });
    add("iqr", "Interquartile range", [](Values v) { return steady_quantile(v, 0.75) - steady_quantile(v, 0.25); });
    add("p90", "90th percentile", [](Values v) { return steady_quantile(v, 0.9); });
  }
  measures.push_back(
      {{"key_overlap_share", "share", "Flights under 3 s that are negative: the keys overlap", family}, overlap_share});
  for (const KeyInterval& interval : {hold, latency}) {
    for (const KeyGroup& group : groups) {
      const auto in_group = [=](const Keystroke& k) { return group.includes(k.key) ? interval.of(k) : missing; };
      measures.push_back(
          {{fmt::format("key_{}_{}", interval.name, group.name), "ms",
            fmt::format("Median of {}, for {}", interval.plural, group.keys), family},
           [=](TaskRecordings recordings) { return steady_quantile(keystroke_values(recordings, in_group), 0.5); }});
    }
  }
  return measurer_of<TaskRecordings>([](TaskRecordings recordings) { return recordings; }, std::move(measures));
}

}  // namespace

FeatureSet keystroke_set() {
  return {"keystroke", "Holds, flights and latencies by kind of key and zone, for each task", prepare_keystroke, true};
}

}  // namespace inkling
