#include "inkling/wearable/track.hpp"

#include <algorithm>

namespace inkling {
namespace {

using OpenHours = std::map<Track::HourStart, Track::Hour>;

void add_to_minute(OpenHours& hours, Moment time, double sum, std::uint32_t readings) {
  const auto start = std::chrono::floor<std::chrono::hours>(time.utc);
  Track::Hour& hour = hours[start];
  const auto minute = (time.utc - start).count() / 60;
  hour.offset = time.offset;
  hour.sums[minute] += static_cast<float>(sum);
  hour.counts[minute] = std::max(readings, 1U);
}

void spread(OpenHours& hours, Moment start, std::chrono::seconds length, double amount) {
  const std::chrono::sys_seconds end = start.utc + length;
  for (std::chrono::sys_seconds from = start.utc; from < end;) {
    const std::chrono::sys_seconds next = std::chrono::floor<std::chrono::minutes>(from) + std::chrono::minutes(1);
    add_to_minute(hours, {from, start.offset}, amount * (std::min(next, end) - from).count() / length.count(), 0);
    from = next;
  }
}

}  // namespace

std::pair<std::vector<Track::Entry>&, std::uint32_t> Track::place(Moment start, std::chrono::seconds length) {
  const Moment last = start.after(length - std::chrono::seconds(1));
  if (blocks_.empty() || start.utc < ends_[0].utc) ends_[0] = start;
  if (blocks_.empty() || last.utc > ends_[1].utc) ends_[1] = last;
  // Records mostly come in time order, so the hint is right, and the block before a new one is complete.
  const auto block = blocks_.try_emplace(blocks_.end(), std::chrono::floor<BlockStart::duration>(start.utc));
  if (block->second.entries.empty() && block != blocks_.begin()) std::prev(block)->second.entries.shrink_to_fit();
  const auto second = static_cast<std::uint32_t>((start.utc - block->first).count());
  block->second.offsets[second / 3600] = static_cast<std::int16_t>(start.offset.count());
  return {block->second.entries, second};
}

bool Track::add_amount(Moment start, std::chrono::seconds length, double amount) {
  length = std::max(length, std::chrono::seconds(1));
  const auto [entries, second] = place(start, length);
  const Entry entry{second, static_cast<std::uint32_t>(length.count()), static_cast<float>(amount)};
  const auto span = [](const Entry& one) { return std::pair<std::uint32_t, std::uint32_t>(one.second, one.extent); };
  const auto at = std::ranges::lower_bound(entries, span(entry), {}, span);
  if (at != entries.end() && span(*at) == span(entry)) return false;
  entries.insert(at, entry);
  return true;
}

void Track::add_reading(Moment time, double value) {
  holds_readings_ = true;
  time.utc = std::chrono::floor<std::chrono::minutes>(time.utc);
  const auto [entries, second] = place(time, std::chrono::seconds(1));
  auto at = std::ranges::lower_bound(entries, second, {}, [](const Entry& one) -> std::uint32_t { return one.second; });
  if (at == entries.end() || at->second != second) at = entries.insert(at, {second, 0, 0});
  if (at->extent == UINT8_MAX) return;
  ++at->extent;
  at->sum += static_cast<float>(value);
}

void Track::for_each_hour(const std::function<void(HourStart, const Hour&)>& visit) const {
  OpenHours open;
  for (const auto& [start, block] : blocks_) {
    for (; !open.empty() && open.begin()->first < start; open.erase(open.begin()))
      visit(open.begin()->first, open.begin()->second);
    for (const Entry& entry : block.entries) {
      const Moment time{start + std::chrono::seconds(entry.second),
                        std::chrono::minutes(block.offsets[entry.second / 3600])};
      if (holds_readings_) {
        add_to_minute(open, time, entry.sum, entry.extent);
      } else {
        spread(open, time, std::chrono::seconds(entry.extent), entry.sum);
      }
    }
  }
  for (const auto& [start, hour] : open) visit(start, hour);
}

}  // namespace inkling
