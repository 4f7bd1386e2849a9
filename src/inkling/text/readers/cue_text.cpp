#include "inkling/text/readers/cue_text.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "inkling/base/text.hpp"
#include "inkling/text/letters.hpp"

namespace inkling::text {
namespace {

/// What `&name;` stands for. The many named symbols that are no part of a word give nothing.
std::string character_reference(std::string_view name) {
  static const std::map<std::string_view, std::string_view> named{
      {"amp", "&"},  {"lt", "<"},    {"gt", ">"},    {"nbsp", " "},  {"quot", "\""},
      {"apos", "'"}, {"rsquo", "'"}, {"ndash", "–"}, {"mdash", "—"}, {"hellip", "…"}};
  static const std::map<std::string_view, std::string_view> accents{{"grave", "\u0300"}, {"acute", "\u0301"},
                                                                    {"circ", "\u0302"},  {"tilde", "\u0303"},
                                                                    {"uml", "\u0308"},   {"cedil", "\u0327"}};
  if (const auto found = named.find(name); found != named.end()) return std::string(found->second);
  if (const auto found = accents.find(name.substr(1)); found != accents.end()) {
    return name.front() + std::string(found->second);
  }
  if (!name.starts_with('#')) return {};
  const bool hexadecimal = name.starts_with("#x") || name.starts_with("#X");
  name.remove_prefix(hexadecimal ? 2 : 1);
  std::uint32_t code = 0;
  std::from_chars(name.data(), name.data() + name.size(), code, hexadecimal ? 16 : 10);
  return from_letters(std::u32string(1, code));
}

std::string with_references_resolved(std::string_view text) {
  std::string resolved;
  for (auto at = text.find('&'); at != std::string_view::npos; at = text.find('&')) {
    resolved += text.substr(0, at);
    text.remove_prefix(at + 1);
    const std::size_t end = text.substr(0, 32).find_first_of("; &");
    const bool reference = end != std::string_view::npos && end > 0 && text[end] == ';';
    resolved += reference ? character_reference(text.substr(0, end)) : "&";
    if (reference) text.remove_prefix(end + 1);
  }
  return resolved += text;
}

/// The length of the tag ("<i>", "{\an8}") that `text` starts with, or 0: SRT does not escape the < of "a < b".
std::size_t cue_tag_length(std::string_view text) {
  const bool angled = text.starts_with('<') && !text.starts_with("< ");
  if (!angled && !text.starts_with("{\\")) return 0;
  const std::size_t end = text.substr(0, 500).find(angled ? '>' : '}');
  return end == std::string_view::npos ? 0 : end + 1;
}

}  // namespace

std::vector<TextLine> lines_of_cue(std::string_view payload) {
  std::vector<TextLine> lines(1);
  bool in_ruby_text = false;
  while (!payload.empty()) {
    const std::size_t length = cue_tag_length(payload);
    if (length > 0) {
      const std::string_view tag = payload.substr(1, length - 2);
      const std::string_view name = tag.substr(0, tag.find_first_of(" .\t\n"));
      const std::size_t blank = tag.find_first_of(" \t\n");
      if (name == "v" && blank != std::string_view::npos) {
        lines.push_back({.speaker = with_references_resolved(trim(tag.substr(blank)))});
      }
      if (name == "br" || name == "br/") lines.back().text += ' ';
      in_ruby_text = name == "rt" || (in_ruby_text && name != "/rt" && name != "/ruby");
    } else if (payload.front() == '\n') {
      lines.push_back({.speaker = lines.back().speaker});
    } else if (!in_ruby_text) {
      lines.back().text += payload.front();
    }
    payload.remove_prefix(std::max<std::size_t>(length, 1));
  }
  for (TextLine& line : lines) line.text = with_references_resolved(line.text);
  std::erase_if(lines, [](const TextLine& line) { return trim(line.text).empty(); });
  return lines;
}

}  // namespace inkling::text
