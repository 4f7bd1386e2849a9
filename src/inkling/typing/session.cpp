#include "inkling/typing/session.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "inkling/base/text.hpp"
#include "inkling/dataset/local_days.hpp"
#include "inkling/typing/cleaning.hpp"
#include "inkling/typing/commands.hpp"
#include "inkling/typing/layout.hpp"

namespace inkling {
namespace {

/// Takes off the rounding error of subtracting large times.
double to_microsecond(double ms) { return std::round(ms * 1000) / 1000; }

/// A stray time would otherwise date the session, or count as an endless pause.
void drop_stray_times(std::vector<Press>& presses, Quality& quality) {
  const auto dated = [](const Press& press) { return is_epoch_ms(press.press_ms); };
  const bool epoch_clock = 2 * std::ranges::count_if(presses, dated) > std::ssize(presses);
  quality.drop("impossible time", std::erase_if(presses, [&](const Press& press) {
                 return epoch_clock ? !dated(press) : !(std::abs(press.press_ms) < 6e11);
               }));
}

void drop_repeated_presses(std::vector<Press>& presses, Quality& quality) {
  const auto fields = [](const Press& p) {
    return std::tuple(p.press_ms, is_missing(p.release_ms) ? p.press_ms : p.release_ms, p.named.identity,
                      p.named.key.category, p.named.key.hand, p.named.key.zone);
  };
  std::ranges::sort(presses, {}, fields);
  const auto repeated = std::ranges::unique(presses, {}, fields);
  quality.drop(duplicate_reason, repeated.size());
  presses.erase(repeated.begin(), repeated.end());
}

/// Loggers write a held key's repeats with the release on every row, or on the last one only.
void merge_auto_repeats(std::vector<Press>& presses, Quality& quality) {
  const auto released = [](const Press& press) { return press.release_ms > press.press_ms; };
  if (std::ranges::none_of(presses, released)) return;
  std::vector<Press> merged;
  double last_down_ms = 0;
  for (const Press& press : presses) {
    const bool same_key =
        !merged.empty() && press.named.identity != 0 && press.named.identity == merged.back().named.identity;
    if (same_key && press.press_ms - last_down_ms <= repeat_limit_ms &&
        (!released(merged.back()) || merged.back().release_ms == press.release_ms)) {
      if (released(press)) merged.back().release_ms = press.release_ms;
      quality.drop("auto-repeat");
    } else {
      merged.push_back(press);
    }
    last_down_ms = press.press_ms;
  }
  presses = std::move(merged);
}

Typing typing_of(std::span<const Press> presses, const LoggedSession& session, Quality& quality) {
  Typing typing{.keyboard = session.keyboard, .logs_assists = session.logs_assists};
  const Press* previous = nullptr;
  for (const Press& press : presses) {
    const Key key = press.named.key;
    const double time_ms = session.clock_zero_ms + press.press_ms;
    if (key.category == Category::mouse || key.category == Category::modifier) {
      quality.drop(key.category == Category::mouse ? "mouse event" : "modifier key");
    } else if (is_assist(key.category)) {
      typing.assists.push_back({time_ms, key.category});
      // Choosing a suggestion is a tap between the two keys.
      if (key.category == Category::suggestion) previous = nullptr;
    } else {
      Keystroke keystroke{.press_ms = time_ms,
                          .hold_ms = to_microsecond(press.release_ms - press.press_ms),
                          .tap_distance = press.tap_distance,
                          .key = key};
      if (previous) {
        keystroke.latency_ms = to_microsecond(press.press_ms - previous->press_ms);
        keystroke.flight_ms = to_microsecond(press.press_ms - previous->release_ms);
        keystroke.previous_hand = previous->named.key.hand;
      }
      typing.keystrokes.push_back(keystroke);
      previous = &press;
    }
  }
  return typing;
}

}  // namespace

SessionSettings::SessionSettings(const Source& source)
    : zone(source.timezone.empty() ? "UTC" : source.timezone),
      zone_stated(!source.timezone.empty()),
      layout(source.options["layout"].present() ? source.options["layout"].choice({"qwerty", "qwertz", "azerty"}) : ""),
      language(fold(source.language)) {}

void add_session(LoggedSession session, const SessionSettings& settings, Quality& quality,
                 std::vector<Recording>& recordings) {
  drop_stray_times(session.presses, quality);
  drop_repeated_presses(session.presses, quality);
  merge_auto_repeats(session.presses, quality);
  read_commands(session.presses);
  place_keys(session.presses, settings, quality);
  std::span<const Press> rest = session.presses;
  if (rest.empty()) return;
  std::ranges::sort(session.sentences, {}, &TypedSentence::start_ms);
  auto sentence = session.sentences.begin();

  const auto local_time = [&](const Press& press) {
    return settings.zone.to_local(
        Instant(std::chrono::milliseconds(std::llround(session.clock_zero_ms + press.press_ms))));
  };
  const bool dated = is_epoch_ms(session.clock_zero_ms + rest.front().press_ms);
  const bool by_day = dated && rest.back().press_ms - rest.front().press_ms > 3'600'000;
  while (!rest.empty()) {
    Origin origin = session.origin;
    if (dated) origin.start = local_time(rest.front());
    const auto same_day = [&](const Press& press) { return day_of(local_time(press)) <= day_of(*origin.start); };
    const auto end = by_day ? std::partition_point(rest.begin() + 1, rest.end(), same_day) : rest.end();
    Typing typing = typing_of({rest.begin(), end}, session, quality);
    typing.absolute_clock = dated;
    rest = {end, rest.end()};
    while (sentence != session.sentences.end() && (rest.empty() || sentence->start_ms < rest.front().press_ms)) {
      typing.sentences.push_back(*sentence++);
    }
    const std::size_t before = recordings.size();
    add_recording(std::move(origin), std::move(typing), quality, recordings);
    if (dated && !settings.zone_stated && recordings.size() > before) recordings.back().notes[dated_in_utc] = 1;
  }
}

}  // namespace inkling
