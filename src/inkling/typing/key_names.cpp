#include "inkling/typing/key_names.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <unordered_map>

#include "inkling/base/text.hpp"
#include "inkling/io/encoding.hpp"

namespace inkling {
namespace {

std::uint32_t identity_of(std::string_view name) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>{}(name)) | 0x100U;
}

Category ascii_category(char c) {
  if (c >= 'a' && c <= 'z') return Category::letter;
  if (c >= '0' && c <= '9') return Category::digit;
  if (c == '.' || c == '?' || c == '!') return Category::sentence_end;
  if (c == ' ') return Category::space;
  if (c == '\n' || c == '\r') return Category::enter;
  if (c == '\b' || c == '\x7f') return Category::backspace;
  return c > ' ' ? Category::punctuation : Category::other;
}

NamedKey ascii_key(char c) {
  struct Row {
    Zone zone;
    std::string_view plain;
    std::string_view shifted;
  };
  static constexpr std::array<Row, 4> rows{{{Zone::number, "1234567890-=`", "!@#$%^&*()_+~"},
                                            {Zone::top, "qwertyuiop[]\\", "QWERTYUIOP{}|"},
                                            {Zone::home, "asdfghjkl;'", "ASDFGHJKL:\""},
                                            {Zone::bottom, "zxcvbnm,./", "ZXCVBNM<>?"}}};
  const Category category = ascii_category(c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c);
  for (const auto& [zone, plain, shifted] : rows) {
    const std::size_t column = std::min(plain.find(c), shifted.find(c));
    if (column == std::string_view::npos) continue;
    const Hand side = column < 5 ? Hand::left : Hand::right;
    const Hand hand = zone == Zone::number || column >= 10 ? Hand::unknown : side;
    return {{category, hand, zone}, static_cast<std::uint32_t>(plain[column])};
  }
  return {{category, c == ' ' ? Hand::neither : Hand::unknown}, static_cast<std::uint32_t>(c)};
}

/// By folded name, without underscores.
std::unordered_map<std::string_view, NamedKey> known_key_names() {
  std::unordered_map<std::string_view, NamedKey> known;
  const auto characters = [&](std::string_view entries) {
    for (const std::string_view entry : split(entries, ' ')) known[entry.substr(1)] = ascii_key(entry.front());
  };
  const auto keys = [&](Category category, std::string_view names) {
    for (const std::string_view name : split(names, ' ')) known[name] = {{category}, identity_of(name)};
  };
  const auto categories = [&](Category category, std::string_view names) {
    for (const std::string_view name : split(names, ' ')) known[name] = {{category}};
  };
  characters(
      ".period .dot .oemperiod ,comma ,oemcomma ;semicolon ;oem1 :colon /slash /oem2 ?question !exclam -minus "
      "-oemminus _underscore =equal =oemplus +plus 'apostrophe 'quote 'quoteright 'oem7 \"quotedbl `grave `backquote "
      "`oem3 ~asciitilde [bracketleft [oem4 ]bracketright ]oem6 {braceleft }braceright \\backslash \\oem5 |bar <less "
      ">greater (parenleft )parenright @at #numbersign $dollar %percent ^asciicircum &ampersand *asterisk "
      "\nenter \nreturn \bbackspace \bback \bbksp \x7f"
      "delete \x7f"
      "del \ttab");
  known["space"] = known["spacebar"] = ascii_key(' ');
  known["ntilde"] = known["ñ"] = {{Category::letter, Hand::right, Zone::home}, ';'};
  keys(Category::letter, "ccedilla ssharp ae oe oslash ooblique aring eth thorn eng kra schwa ezh");
  keys(Category::enter, "numpadenter kpenter penter");
  keys(Category::punctuation,
       "exclamdown questiondown periodcentered masculine ordfeminine guillemotleft guillemotright section degree "
       "sterling eurosign intlbackslash oem102 add subtract multiply divide decimal");
  keys(Category::navigation,
       "left right up down arrowleft arrowright arrowup arrowdown arwleft arwright arwup arwdown home end pageup "
       "pagedown prior next");
  keys(Category::modifier,
       "shift shiftl shiftr shiftleft shiftright lshift rshift leftshift rightshift control controll controlr "
       "controlleft controlright lcontrol rcontrol ctrl ctrll ctrlr lctrl rctrl leftctrl rightctrl alt altl altr "
       "altleft altright leftalt rightalt lalt ralt altgr altgraph option lmenu rmenu meta metal metar metaleft "
       "metaright super superl superr hyperl hyperr os osleft osright win lwin rwin cmd cmdl cmdr command fn capslock "
       "capital numlock scrolllock isolevel3shift modeswitch [65027]");
  for (auto& [name, named] : known) {
    const auto holds = [word = name](const char* part) { return word.find(part) != std::string_view::npos; };
    if (named.key.category != Category::modifier) continue;
    if (std::ranges::any_of(std::array{"control", "ctrl", "meta", "super", "cmd", "command", "win", "os"}, holds))
      named.effect = Effect::control;
    if (std::ranges::any_of(std::array{"alt", "option", "menu", "level3"}, holds)) named.effect = Effect::alt;
  }
  categories(Category::unknown, "unidentified unknown process undefined null nosymbol");
  categories(Category::letter, "letter alpha alphanum alphanumeric character char");
  categories(Category::digit, "digit number numeric");
  categories(Category::sentence_end, "sentenceend");
  categories(Category::punctuation, "punctuation symbol");
  categories(Category::navigation, "navigation arrow");
  categories(Category::emoji, "emoji");
  categories(Category::other, "other");
  categories(Category::modifier, "modifier");
  categories(Category::mouse, "click leftclick rightclick lbutton rbutton mbutton");
  categories(Category::autocorrect, "autocorrect autocorrection");
  categories(Category::suggestion, "suggestion");
  return known;
}

/// By the first bytes of its UTF-8, which give the Unicode block.
Category non_ascii_category(std::string_view text) {
  if (text == "。" || text == "؟" || text == "।") return Category::sentence_end;
  if (text >= "\U0001F000" || (text >= "\u2600" && text < "\u2C00")) return Category::emoji;
  if (text < "\u00C0" || (text >= "\u2000" && text < "\u2600") || (text >= "\u3000" && text < "\u3040")) {
    return Category::punctuation;
  }
  return Category::letter;
}

/// X11 names such as eacute and Greek_alpha.
bool names_a_letter(std::string_view name) {
  constexpr std::array accents{"acute",   "grave", "diaeresis", "circumflex", "tilde",       "caron",  "ogonek",
                               "cedilla", "breve", "abovedot",  "dotless",    "doubleacute", "macron", "ring",
                               "stroke",  "slash", "belowdot",  "hook",       "horn",        "barred"};
  constexpr std::array scripts{"greek",  "cyrillic", "serbian",  "macedonia", "ukrain", "byelorussian", "arabic",
                               "hebrew", "thai",     "armenian", "georgian",  "kana",   "hangul",       "sinh"};
  return std::ranges::any_of(scripts, [&](const char* script) { return name.starts_with(script) && name != script; }) ||
         std::ranges::any_of(accents, [&](const char* accent) { return name.substr(1).starts_with(accent); });
}

/// X11 calls a character that has no name U011F.
std::optional<Category> category_of_code_point(std::string_view name) {
  std::uint32_t code = 0;
  const char* end = name.data() + name.size();
  if (name.size() < 5 || name.front() != 'u' || std::from_chars(name.data() + 1, end, code, 16).ptr != end)
    return std::nullopt;
  if (code >= 0x1F000 || (code >= 0x2600 && code < 0x2C00)) return Category::emoji;
  return code < 0xC0 || (code >= 0x2000 && code < 0x2600) ? Category::punctuation : Category::letter;
}

NamedKey key_of_word(std::string_view name) {
  static const auto known = known_key_names();
  if (name.size() == 1) return ascii_key(name.front());
  if (const auto found = known.find(name); found != known.end()) return found->second;
  if (name.starts_with("mouse") || name.starts_with("button")) return {{Category::mouse}};
  if (static_cast<unsigned char>(name.front()) >= 0x80) return {{non_ascii_category(name)}, identity_of(name)};
  if (name.starts_with("dead")) return {{Category::other}, identity_of(name), Effect::dead};
  if (const auto category = category_of_code_point(name)) return {{*category}, identity_of(name)};
  if (names_a_letter(name)) return {{Category::letter}, identity_of(name)};
  for (const std::string_view prefix : {"key.", "key", "digit", "vk"}) {
    if (!name.starts_with(prefix) || name == prefix) continue;
    NamedKey named = key_of_word(name.substr(prefix.size()));
    // A browser's KeyZ is the same key whatever it writes.
    named.placed = prefix == "key";
    return named;
  }
  for (const std::string_view keypad : {"numpad", "kp", "p"}) {
    if (!name.starts_with(keypad)) continue;
    const std::string_view rest = name.substr(keypad.size());
    if (rest.size() == 1 || known.contains(rest)) return {{key_of_word(rest).key.category}, identity_of(name)};
  }
  return {{Category::other}, identity_of(name)};
}

}  // namespace

NamedKey key_named(std::string_view name) {
  // Python's loggers write 'a'.
  if (name.size() > 2 && name.front() == '\'' && name.back() == '\'') name = name.substr(1, name.size() - 2);
  if (name.size() == 1) return ascii_key(name.front());
  if (name.empty() || has_bad_byte(name)) return {};
  std::string word = fold(trim(name));
  // These fold to more than one letter.
  if (name == "ß" || name == "ẞ") word = "ssharp";
  if (name == "İ") word = "iabovedot";
  if (word.size() > 1) std::erase_if(word, [](char c) { return c == '_' || c == ' '; });
  return word.empty() ? ascii_key(' ') : key_of_word(word.substr(0, 64));
}

NamedKey key_coded(int code) {
  if ((code >= '0' && code <= '9') || (code >= 'A' && code <= 'Z')) return ascii_key(static_cast<char>(code));
  if (code >= 186 && code <= 192) return ascii_key(std::string_view(";=,-./`")[code - 186]);
  if (code >= 219 && code <= 222) return ascii_key(std::string_view("[\\]'")[code - 219]);
  const auto identity = static_cast<std::uint32_t>(code) + 0x100U;
  if (code >= 33 && code <= 40) return {{Category::navigation}, identity};
  if (code >= 96 && code <= 105) return {{Category::digit}, identity};
  if (code >= 106 && code <= 111) return {{Category::punctuation}, identity};
  constexpr std::array modifiers{16, 20, 93, 144, 145, 160, 161};
  if (code == 17 || code == 162 || code == 163 || code == 91 || code == 92 || code == 224)
    return {{Category::modifier}, identity, Effect::control};
  if (code == 18 || code == 164 || code == 165 || code == 225) return {{Category::modifier}, identity, Effect::alt};
  if (std::ranges::find(modifiers, code) != modifiers.end()) return {{Category::modifier}, identity};
  switch (code) {
    case 0:
    case 229:  // Android, and input methods
      return {};
    case 13:
      return ascii_key('\n');
    case 46:
      return ascii_key('\x7f');
    case 173:  // Firefox
      return ascii_key('-');
    case 8:
    case 9:
    case 32:
    case 59:
    case 61:
      return ascii_key(static_cast<char>(code));
    default:
      return {{Category::other}, identity};
  }
}

NamedKey key_at(const NamedKey& written, const NamedKey& position) {
  if (position.identity == 0) return written;
  const Category category = written.key.category;
  const bool says_little =
      category == Category::unknown || (category == Category::other && written.effect != Effect::dead);
  return {{says_little ? position.key.category : category, position.key.hand, position.key.zone},
          position.identity,
          says_little ? position.effect : written.effect,
          position.placed};
}

}  // namespace inkling
