#include <array>

#include <fmt/format.h>

#include "inkling/typing/sets/measuring.hpp"
#include "inkling/typing/sets/sets.hpp"

namespace inkling {
namespace {

enum HandGroup : std::size_t { hold_left, hold_right, left_right, right_left, left_left, right_right, hand_groups };

using HandMoments = std::array<Moments, hand_groups>;

HandMoments hand_moments(std::span<const Recording> recordings) {
  constexpr double pause_ms = 800;
  std::array<std::vector<double>, hand_groups> groups;
  for_each_keystroke(recordings, [&](const Keystroke& k) {
    const bool left = k.key.hand == Hand::left;
    if (!left && k.key.hand != Hand::right) return;
    groups[left ? hold_left : hold_right].push_back(k.hold_ms);
    if (k.latency_ms > pause_ms) return;
    if (k.previous_hand == Hand::left) groups[left ? left_left : left_right].push_back(k.latency_ms);
    if (k.previous_hand == Hand::right) groups[left ? right_left : right_right].push_back(k.latency_ms);
  });
  HandMoments result{};
  for (std::size_t group = 0; group < hand_groups; ++group) result[group] = moments(groups[group]);
  return result;
}

Measurer prepare_adams2017(const Source& /*source*/) {
  const std::string paper = "Adams 2017";
  std::vector<TypingMeasure<HandMoments>> measures;
  const auto describe_group = [&](HandGroup group, std::string_view name, std::string_view what) {
    const auto add = [&](std::string_view suffix, const char* unit, std::string_view label, double Moments::* moment) {
      measures.push_back({{fmt::format("{}_{}", name, suffix), unit, fmt::format("{} of {}", label, what), paper},
                          [=](const HandMoments& m) { return m[group].*moment; }});
    };
    add("mean", "ms", "Mean", &Moments::mean);
    add("sd", "ms", "Standard deviation", &Moments::sd);
    add("skewness", "", "Skewness", &Moments::skewness);
    add("kurtosis", "", "Excess kurtosis", &Moments::kurtosis);
  };
  const auto compare = [&](HandGroup a, HandGroup b, const char* name, const char* definition) {
    measures.push_back({{name, "ms", definition, paper}, [=](const HandMoments& m) { return m[a].mean - m[b].mean; }});
  };
  describe_group(hold_left, "hold_left", "left-hand holds");
  describe_group(hold_right, "hold_right", "right-hand holds");
  describe_group(left_right, "latency_lr", "latencies of up to 800 ms from a left-hand key to a right-hand one");
  describe_group(right_left, "latency_rl", "latencies of up to 800 ms from a right-hand key to a left-hand one");
  describe_group(left_left, "latency_ll", "latencies of up to 800 ms between left-hand keys");
  describe_group(right_right, "latency_rr", "latencies of up to 800 ms between right-hand keys");
  compare(hold_left, hold_right, "hold_difference", "Mean left-hand hold minus mean right-hand hold");
  compare(left_right, right_left, "latency_cross_difference", "Mean left-to-right latency minus right-to-left");
  compare(left_left, right_right, "latency_same_difference", "Mean left-to-left latency minus right-to-right");
  return measurer_of(hand_moments, std::move(measures));
}

}  // namespace

FeatureSet adams2017_set() { return {"adams2017", "Holds and latencies by hand, as in Adams 2017", prepare_adams2017}; }

}  // namespace inkling
