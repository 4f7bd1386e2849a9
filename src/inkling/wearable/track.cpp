#include "inkling/wearable/track.hpp"

#include <algorithm>

namespace inkling {
namespace {

std::chrono::seconds into_hour(std::chrono::sys_seconds time) {
  return time - std::chrono::floor<std::chrono::hours>(time);
}

}  // namespace

Track::Hour& Track::hour_at(std::chrono::sys_seconds time, std::chrono::minutes offset) {
  // Records mostly come in time order, which the hint makes cheap.
  const std::size_t before = hours_.size();
  Hour& hour = hours_.try_emplace(hours_.end(), std::chrono::floor<std::chrono::hours>(time))->second;
  if (hours_.size() > before) hour.offset = offset;
  return hour;
}

bool Track::add_amount(Moment start, std::chrono::seconds length, double amount) {
  length = std::max(length, std::chrono::seconds(1));
  const auto span = static_cast<std::uint32_t>(length.count() * 3600 + into_hour(start.utc).count());
  std::vector<std::uint32_t>& spans = hour_at(start.utc, start.offset).spans;
  if (std::ranges::find(spans, span) != spans.end()) return false;
  spans.push_back(span);

  const std::chrono::sys_seconds end = start.utc + length;
  for (std::chrono::sys_seconds from = start.utc; from < end;) {
    const std::chrono::sys_seconds next = std::chrono::floor<std::chrono::minutes>(from) + std::chrono::minutes(1);
    Hour& hour = hour_at(from, start.offset);
    const auto minute = into_hour(from).count() / 60;
    hour.sums[minute] += static_cast<float>(amount * (std::min(next, end) - from).count() / length.count());
    hour.counts[minute] = 1;
    from = next;
  }
  return true;
}

void Track::add_reading(Moment time, double value) {
  Hour& hour = hour_at(time.utc, time.offset);
  const auto minute = into_hour(time.utc).count() / 60;
  if (hour.counts[minute] == UINT8_MAX) return;
  hour.sums[minute] += static_cast<float>(value);
  ++hour.counts[minute];
}

}  // namespace inkling
