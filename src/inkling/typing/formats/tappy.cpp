#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "inkling/base/text.hpp"
#include "inkling/io/lines.hpp"
#include "inkling/io/log_text.hpp"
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

/// What follows the id and the date.
struct TappyFields {
  int minutes;
  double seconds;
  Hand hand;
  double hold_ms;
  Hand previous_hand;
  double latency_ms;
  double flight_ms;
};

/// Nearly every line is as Tappy wrote it, with each field in a fixed place. Reading those takes no branch that
/// depends on the typing, which makes it several times quicker than `tappy_fields`.
std::optional<TappyFields> usual_tappy_fields(std::string_view text) {
  static constexpr std::string_view least = "00:00:00.000\tL\t0000.0\tLL\t0000.0\t0000.0\t";
  static constexpr std::string_view most = "29:59:59.999\tS\t9999.9\tSS\t9999.9\t9999.9\t";
  if (text.size() != least.size()) return std::nullopt;
  unsigned char misfits = 0;
  const auto check = [&](std::size_t i) {
    misfits |= static_cast<unsigned char>(text[i] - least[i]) > static_cast<unsigned char>(most[i] - least[i]);
  };
  // Two fixed stretches that overlap, which the compiler turns into vector instructions.
  for (std::size_t i = 0; i < 32; ++i) check(i);
  for (std::size_t i = least.size() - 16; i < least.size(); ++i) check(i);
  if (misfits != 0) return std::nullopt;

  static constexpr std::array<Hand, 8> from_l_to_s{Hand::left, {}, {}, {}, {}, {}, Hand::right, Hand::neither};
  const auto hand = [&](std::size_t at) { return from_l_to_s[text[at] - 'L']; };
  const auto digits = [&](auto... places) {
    int value = 0;
    ((value = 10 * value + (text[places] - '0')), ...);
    return value;
  };
  const auto ms = [&](std::size_t at) { return digits(at, at + 1, at + 2, at + 3, at + 5) / 10.0; };
  const int hours = digits(0, 1);
  if (hours >= 24 || hand(13) == Hand::unknown || hand(22) == Hand::unknown || text[23] != text[13])
    return std::nullopt;
  return TappyFields{
      60 * hours + digits(3, 4), digits(6, 7, 9, 10, 11) / 1000.0, hand(13), ms(15), hand(22), ms(25), ms(32)};
}

std::optional<TappyFields> tappy_fields(std::string_view text, char separator) {
  TappyCursor cursor(text, separator);
  TappyFields fields{.minutes = 60 * cursor.two_digits(24)};
  cursor.expect(':');
  fields.minutes += cursor.two_digits(60);
  cursor.expect(':');
  fields.seconds = cursor.decimal();
  cursor.end_field();
  fields.hand = cursor.hand();
  cursor.end_field();
  fields.hold_ms = cursor.decimal();
  cursor.end_field();
  fields.previous_hand = cursor.hand();
  cursor.hand();
  cursor.end_field();
  fields.latency_ms = cursor.decimal();
  cursor.end_field();
  // Tappy pads to 0335.9, so a padded flight that is shorter was cut off.
  const bool cut_off = cursor.rest().starts_with('0') && cursor.rest().size() < 6;
  fields.flight_ms = cursor.decimal();
  cursor.take(separator);
  if (!cursor.intact() || cut_off || fields.seconds < 0 || fields.seconds >= 61) return std::nullopt;
  return trim(cursor.rest()).empty() ? std::optional(fields) : std::nullopt;
}

/// False for a damaged line.
bool add_tappy_keystroke(std::string_view line, const TappyDay& day, std::vector<Keystroke>& keystrokes) {
  line.remove_prefix(day.prefix.size());
  std::optional<TappyFields> fields = day.prefix.back() == '\t' ? usual_tappy_fields(line) : std::nullopt;
  if (!fields) fields = tappy_fields(line, day.prefix.back());
  if (!fields) return false;
  // The line's time is that of the release.
  const auto minute_ms =
      static_cast<double>(LocalTime(day.day + std::chrono::minutes(fields->minutes)).time_since_epoch().count());
  Keystroke& keystroke = keystrokes.emplace_back();
  keystroke.press_ms = minute_ms + 1000 * fields->seconds - fields->hold_ms;
  keystroke.hold_ms = fields->hold_ms;
  keystroke.latency_ms = fields->latency_ms;
  keystroke.flight_ms = fields->flight_ms;
  keystroke.key = {fields->hand == Hand::neither ? Category::space : Category::unknown, fields->hand};
  keystroke.previous_hand = fields->previous_hand;
  return true;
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
    found = found || (day && tappy_fields(line.substr(day->prefix.size()), day->prefix.back()));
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
  const std::string text = read_log_text(file, source.encoding);
  const std::string named = tappy_id(file);
  std::map<std::pair<std::string_view, Day>, std::vector<Keystroke>> days;
  std::optional<TappyDay> day;
  std::vector<Keystroke>* keystrokes = nullptr;
  for_each_line(text, [&](std::string_view line, std::size_t) {
    if (!day || !line.starts_with(day->prefix)) {
      if (line.find_first_not_of(" \t,;") == std::string_view::npos) return;
      day = tappy_day(line);
      // A longer id has the stump of another line before it.
      if (day && (day->id.size() > 10 || has_bad_byte(day->id) || (!named.empty() && day->id.size() < 10))) day.reset();
      if (day) keystrokes = &days[{day->id, day->day}];
    }
    if (!day || !add_tappy_keystroke(line, *day, *keystrokes)) quality.drop(damaged_reason);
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
