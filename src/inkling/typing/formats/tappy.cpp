#include <algorithm>
#include <map>
#include <tuple>

#include "inkling/base/text.hpp"
#include "inkling/io/lines.hpp"
#include "inkling/typing/cleaning.hpp"
#include "inkling/typing/formats/formats.hpp"

namespace inkling {
namespace {

/// Reads a line's fields from left to right. Any misfit makes the line damaged, and later values meaningless.
class TappyCursor {
 public:
  TappyCursor(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  bool intact() const { return intact_; }
  std::string_view rest() const { return rest_; }

  bool take(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }
  void expect(char c) { intact_ &= take(c); }
  void end_field() { expect(separator_); }

  int two_digits(int limit) {
    const Digits found = digits(2);
    intact_ &= found.scale == 100 && found.value < limit;
    return static_cast<int>(found.value);
  }

  double decimal() {
    const bool negative = take('-');
    const Digits whole = digits(12);
    intact_ &= whole.scale > 1;
    const bool has_mark = take('.') || (separator_ != ',' && take(','));
    const Digits part = has_mark ? digits(3) : Digits{};
    intact_ &= !has_mark || part.scale > 1;
    const double value = static_cast<double>(whole.value * part.scale + part.value) / static_cast<double>(part.scale);
    return negative ? -value : value;
  }

  /// As `decimal`, with a short cut for the 0066.4 that nearly all are.
  double milliseconds() {
    if (rest_.size() < 7 || rest_[4] != '.' || rest_[6] != separator_) return decimal();
    const auto digit = [&](std::size_t i) { return static_cast<unsigned>(rest_[i] - '0'); };
    if (std::max({digit(0), digit(1), digit(2), digit(3), digit(5)}) > 9) return decimal();
    const unsigned tenths = digit(0) * 10000 + digit(1) * 1000 + digit(2) * 100 + digit(3) * 10 + digit(5);
    rest_.remove_prefix(6);
    return tenths / 10.0;
  }

  Hand hand() {
    if (take('L')) return Hand::left;
    if (take('R')) return Hand::right;
    expect('S');
    return Hand::neither;
  }

 private:
  struct Digits {
    std::int64_t value = 0;
    std::int64_t scale = 1;
  };

  Digits digits(std::size_t most) {
    Digits found;
    std::size_t count = 0;
    for (; count < most && count < rest_.size() && rest_[count] >= '0' && rest_[count] <= '9'; ++count) {
      found = {found.value * 10 + (rest_[count] - '0'), found.scale * 10};
    }
    rest_.remove_prefix(count);
    return found;
  }

  std::string_view rest_;
  char separator_;
  bool intact_ = true;
};

/// The id and date that start a line, and that thousands of lines share.
struct TappyDay {
  std::string_view prefix;
  std::string_view id;
  Day day;
};

std::optional<TappyDay> tappy_day(std::string_view line) {
  const std::size_t id_end = line.find_first_of("\t,;");
  if (id_end == 0 || id_end == std::string_view::npos) return std::nullopt;
  TappyCursor cursor(line.substr(id_end + 1), line[id_end]);
  const std::chrono::year year(2000 + cursor.two_digits(100));
  const int month = cursor.two_digits(13);
  const std::chrono::year_month_day date = year / month / cursor.two_digits(32);
  cursor.end_field();
  if (!cursor.intact() || !date.ok()) return std::nullopt;
  return TappyDay{line.substr(0, line.size() - cursor.rest().size()), line.substr(0, id_end), Day(date)};
}

std::optional<Keystroke> tappy_keystroke(std::string_view line, const TappyDay& day) {
  TappyCursor cursor(line.substr(day.prefix.size()), day.prefix.back());
  int minutes = 60 * cursor.two_digits(24);
  cursor.expect(':');
  minutes += cursor.two_digits(60);
  cursor.expect(':');
  const double seconds = cursor.decimal();
  cursor.end_field();
  Keystroke keystroke;
  const Hand hand = cursor.hand();
  keystroke.key = {hand == Hand::neither ? Category::space : Category::unknown, hand};
  cursor.end_field();
  keystroke.hold_ms = cursor.milliseconds();
  cursor.end_field();
  keystroke.previous_hand = cursor.hand();
  cursor.hand();
  cursor.end_field();
  keystroke.latency_ms = cursor.milliseconds();
  cursor.end_field();
  // Tappy pads to 0335.9, so a padded flight that is shorter was cut off.
  const bool cut_off = cursor.rest().starts_with('0') && cursor.rest().size() < 6;
  keystroke.flight_ms = cursor.milliseconds();
  cursor.take(day.prefix.back());
  if (!cursor.intact() || cut_off || seconds < 0 || seconds >= 61) return std::nullopt;
  if (!cursor.rest().empty() && !trim(cursor.rest()).empty()) return std::nullopt;
  // The line's time is that of the release.
  const auto minute_ms =
      static_cast<double>(LocalTime(day.day + std::chrono::minutes(minutes)).time_since_epoch().count());
  keystroke.press_ms = minute_ms + 1000 * seconds - keystroke.hold_ms;
  return keystroke;
}

/// The id in a name such as 0EA27ICBLF_1608.txt, or nothing.
std::string tappy_id(const File& file) {
  const std::string stem = file.path().stem().string();
  const bool fits =
      stem.size() == 15 && stem[10] == '_' && stem.find_first_not_of("0123456789", 11) == std::string::npos;
  return fits && file.extension() == ".txt" ? stem.substr(0, 10) : "";
}

bool recognises_tappy(const File& file, std::string_view head, const Source& /*source*/) {
  bool found = trim(head).empty() && !tappy_id(file).empty();
  for_each_line(head.substr(0, 1000), [&](std::string_view line, std::size_t) {
    const auto day = tappy_day(line);
    found = found || (day && tappy_keystroke(line, *day));
  });
  return found;
}

void add_tappy_day(std::string_view id, Day day, std::vector<Keystroke> keystrokes, Quality& quality,
                   std::vector<Recording>& recordings) {
  const auto fields = [](const Keystroke& k) {
    return std::tie(k.press_ms, k.hold_ms, k.latency_ms, k.flight_ms, k.key.hand, k.previous_hand);
  };
  const auto earlier = [&](const Keystroke& a, const Keystroke& b) {
    return a.press_ms == b.press_ms ? fields(a) < fields(b) : a.press_ms < b.press_ms;
  };
  // Lines come in order of release, so a few swaps of neighbours usually spare the sort.
  for (std::size_t i = 1; i < keystrokes.size(); ++i) {
    for (std::size_t j = i; j > 0 && i - j < 16 && earlier(keystrokes[j], keystrokes[j - 1]); --j) {
      std::swap(keystrokes[j], keystrokes[j - 1]);
    }
  }
  if (!std::ranges::is_sorted(keystrokes, earlier)) std::ranges::sort(keystrokes, earlier);
  const auto repeated = std::ranges::unique(keystrokes, {}, fields);
  quality.drop(duplicate_reason, repeated.size());
  keystrokes.erase(repeated.begin(), repeated.end());

  const auto first = std::ranges::find_if(keystrokes, [](const Keystroke& k) { return k.hold_ms < hold_limit_ms; });
  const LocalTime pressed(std::chrono::milliseconds(first == keystrokes.end() ? 0 : std::llround(first->press_ms)));
  const LocalTime start = day_of(pressed) == day ? pressed : LocalTime(day);
  add_recording({.participant = std::string(id), .session = format_day(day), .start = start},
                {.keystrokes = std::move(keystrokes),
                 .keyboard = Keyboard::physical,
                 .absolute_clock = true,
                 .logs_every_key = false},
                quality, recordings);
}

std::vector<Recording> read_tappy(const File& file, const Source& source, Quality& quality) {
  const std::string text = file.text(source.encoding);
  const std::string named = tappy_id(file);
  std::map<std::pair<std::string_view, Day>, std::vector<Keystroke>> days;
  std::optional<TappyDay> day;
  std::vector<Keystroke>* keystrokes = nullptr;
  for_each_line(text, [&](std::string_view line, std::size_t) {
    if (!day || !line.starts_with(day->prefix)) {
      if (line.find_first_not_of(" \t,;") == std::string_view::npos) return;
      day = tappy_day(line);
      // A longer id has the stump of another line before it.
      if (day && (day->id.size() > 10 || (!named.empty() && day->id.size() < 10))) day.reset();
      if (day) keystrokes = &days[{day->id, day->day}];
    }
    if (const auto keystroke = day ? tappy_keystroke(line, *day) : std::nullopt) {
      keystrokes->push_back(*keystroke);
    } else {
      quality.drop(damaged_reason);
    }
  });
  std::vector<Recording> recordings;
  for (auto& [key, of_day] : days) add_tappy_day(key.first, key.second, std::move(of_day), quality, recordings);
  return recordings;
}

}  // namespace

Format tappy_format() {
  return {"tappy", "Tappy logs: id, date, time, hand, hold, direction, latency, flight", recognises_tappy, read_tappy,
          tappy_id};
}

}  // namespace inkling
