#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "inkling/base/random.hpp"
#include "typing/reading.hpp"

namespace inkling::testing {
namespace {

/// Left and right keys in turn, `stride_ms` apart, each held for `hold_ms(i)`.
Typed typed_in_turn(int keys, double stride_ms, const std::function<double(int)>& hold_ms) {
  std::string rows = press_header;
  for (int i = 0; i < keys; ++i) {
    rows += fmt::format("{},{},{}\n", i % 2 == 0 ? 'f' : 'j', i * stride_ms, i * stride_ms + hold_ms(i));
  }
  return Typed(rows);
}

TEST(TimingSet, TakesTheWorseHandWhicheverItIs) {
  for (const int worse : {0, 1}) {
    // One hand holds for 83 ms, and the other for 107 and 127 ms in turn.
    const Typed typed = typed_in_turn(200, 300.7, [&](int i) { return i % 2 != worse ? 83 : 107 + 20 * (i / 2 % 2); });
    EXPECT_NEAR(typed["hold_slower_hand"], 117, 1e-3);
    EXPECT_NEAR(typed["hold_sd_worse_hand"], 10 * std::sqrt(100.0 / 99), 0.02);
    EXPECT_NEAR(typed["hold_asymmetry"], std::log(117.0 / 83), 1e-5);
    EXPECT_NEAR(typed["hold_irregularity"], (std::log(107.0 / 83) + std::log(127.0 / 83)) / 2, 1e-3);
    EXPECT_NEAR(typed["latency_typical"], 300.7, 1e-3);
    EXPECT_NEAR(typed["latency_variation"], 0, 1e-5);
    EXPECT_NEAR(typed["latency_asymmetry"], 0, 1e-5);
  }
}

TEST(TimingSet, FatigueComparesTheHalvesOfASession) {
  const auto tiring = [](int i) { return i < 100 ? 100 : 125; };
  EXPECT_NEAR(typed_in_turn(200, 300, tiring)["hold_fatigue"], std::log(1.25), 1e-5);
  EXPECT_TRUE(is_missing(typed_in_turn(40, 300, tiring)["hold_fatigue"]));
}

TEST(TimingSet, ACoarseClockAddsNoVariability) {
  constexpr double tick_ms = 15.625;
  Random random(1);
  std::string rows = press_header;
  for (int i = 0; i < 20'000; ++i) {
    const double press = random.normal(300.0 * (i + 1), 20);
    const double release = press + random.normal(100, 10);
    rows += fmt::format("f,{},{}\n", tick_ms * std::floor(press / tick_ms), tick_ms * std::floor(release / tick_ms));
  }
  // Uncorrected, it would be √(10² + tick² / 6) = 11.9.
  EXPECT_NEAR(Typed(rows)["hold_sd_worse_hand"], 10, 0.3);
}

}  // namespace
}  // namespace inkling::testing
