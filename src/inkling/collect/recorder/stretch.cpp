#include "inkling/collect/recorder/stretch.hpp"

#include <algorithm>
#include <utility>

#include "inkling/collect/clock.hpp"
#include "inkling/collect/tasks.hpp"

namespace inkling::collect {

Stretch::Stretch(std::string device, double tick_ms)
    : upload_{.task = std::string(everyday_task),
              .keyboard = "physical",
              .device = std::move(device),
              .clock_tick_ms = tick_ms} {}

void Stretch::add(const DesktopKey& event, std::int64_t now_ms) {
  std::vector<UploadedKey>& keys = upload_.keys;
  const auto since_first_ms = [&] {
    return static_cast<double>(static_cast<std::int32_t>(event.time_ms - first_tick_ms_));
  };
  const auto pressed = held_.extract(event.code);
  if (!event.down) {
    if (pressed) keys[pressed.mapped()].release_ms = std::max(since_first_ms(), keys[pressed.mapped()].press_ms);
    return;
  }
  const Category category = event.key.category;
  if (category == Category::modifier) return;
  if (event.shortcut || category == Category::digit || event.key.zone == Zone::number) {
    gap_ = !keys.empty();
    return;
  }
  if (keys.empty()) {
    first_tick_ms_ = event.time_ms;
    upload_.started_ms = now_ms;
  }
  held_[event.code] = keys.size();
  last_press_ms_ = now_ms;
  keys.push_back({.key = {name_of(category).empty() ? Category::other : category, event.key.hand},
                  // Two keyboards can stamp their keys slightly out of order.
                  .press_ms = std::max(since_first_ms(), keys.empty() ? 0 : keys.back().press_ms),
                  .after_gap = std::exchange(gap_, false)});
}

bool Stretch::is_over(std::int64_t now_ms) const {
  const std::size_t count = upload_.keys.size();
  return count > 0 &&
         (std::abs(now_ms - last_press_ms_) > minute_ms || (count >= 2000 && held_.empty()) || count >= 4000);
}

}  // namespace inkling::collect
