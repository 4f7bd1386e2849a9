#include "inkling/io/xml_input.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "inkling/io/encoding.hpp"

namespace inkling {
namespace {

constexpr std::size_t xml_chunk_bytes = 65536;
constexpr std::size_t longest_reference = 12;

/// Only UTF-8 is streamed; the rare file in another encoding is converted whole.
File::Stream open_as_utf8(const File& file) {
  std::string start(200, ' ');
  start.resize(file.open()(start));
  std::string encoding;
  const std::size_t key = start.find("encoding=");
  if (start.starts_with("<?xml") && key < start.find('>') && key + 10 < start.size())
    encoding = start.substr(key + 10, start.find(start[key + 9], key + 10) - key - 10);
  // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
  if (encoding.starts_with("UTF") || encoding.starts_with("utf")) encoding.clear();
  if (encoding.empty() && !start.starts_with("\xFF\xFE") && !start.starts_with("\xFE\xFF")) return file.open();
  return File::in_memory(file.path(), decode(file.bytes(), encoding, BadBytes::refuse, file.name())).open();
}

bool is_forbidden_control(unsigned code) { return code < ' ' && code != '\t' && code != '\n' && code != '\r'; }

/// Appends `text`, with a stand-in for each reference to a character that XML forbids.
void append_legal(std::string_view text, std::string& out) {
  for (auto at = text.find("&#"); at != std::string_view::npos; at = text.find("&#")) {
    out += text.substr(0, at);
    text.remove_prefix(at);
    const bool hex = text.starts_with("&#x");
    unsigned code = 0;
    const auto [end, error] =
        std::from_chars(text.data() + (hex ? 3 : 2), text.data() + text.size(), code, hex ? 16 : 10);
    const std::size_t length = end - text.data();
    const bool whole = error == std::errc() && text.substr(length).starts_with(';');
    const bool no_character = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
    if (whole && is_forbidden_control(code))
      out += {'\xE2', '\x90', static_cast<char>(0x80 + code)};
    else
      out += whole && no_character ? "\uFFFD" : text.substr(0, whole ? length + 1 : length);
    text.remove_prefix(whole ? length + 1 : length);
  }
  out += text;
}

}  // namespace

XmlInput::XmlInput(const File& file) : stream_(open_as_utf8(file)) {}

bool XmlInput::fill() {
  if (at_ > 16 * xml_chunk_bytes) {
    const std::size_t old = at_ - xml_chunk_bytes;
    window_.erase(0, old);
    dropped_ += old;
    at_ -= old;
  }
  std::string chunk = std::exchange(held_, {});
  const std::size_t held = chunk.size();
  chunk.resize(held + xml_chunk_bytes, ' ');
  const std::size_t count = stream_(std::span(chunk).subspan(held));
  // A fixed count lets the compiler vectorise this.
  char* fresh = chunk.data() + held;
  for (std::size_t i = 0; i < xml_chunk_bytes; ++i) {
    const unsigned char c = fresh[i];
    fresh[i] = static_cast<char>(c < ' ' && c != '\t' && c != '\n' && c != '\r' ? ' ' : c);
  }
  chunk.resize(held + count);
  const std::size_t cut = chunk.find('&', chunk.size() - std::min(chunk.size(), longest_reference));
  if (count > 0 && cut != std::string::npos) {
    const std::size_t last = chunk.rfind('&');
    held_ = chunk.substr(last);
    chunk.resize(last);
  }
  append_legal(chunk, window_);
  return held + count > 0;
}

std::string_view XmlInput::peek(std::size_t count) {
  while (window_.size() - at_ < count && fill()) {
  }
  return std::string_view(window_).substr(at_, count);
}

std::size_t XmlInput::read(std::span<char> buffer) {
  const std::size_t count = peek(buffer.size()).copy(buffer.data(), buffer.size());
  at_ += count;
  return count;
}

void XmlInput::rewind(std::size_t position) { at_ = std::min(std::max(position, dropped_) - dropped_, window_.size()); }

bool XmlInput::seek_tag(std::size_t& line) {
  bool in_comment = false;
  for (auto next = peek(4); next.size() > 1; ++at_, next = peek(4)) {
    if (next[0] == '\n') ++line;
    in_comment = in_comment ? !next.starts_with("-->") : next == "<!--";
    const unsigned char first = next[1];
    const bool name = (first | 0x20U) - 'a' < 26 || first == '_' || first >= 0x80;
    if (!in_comment && next[0] == '<' && (name || first == '/')) return true;
  }
  return false;
}

}  // namespace inkling
