#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "inkling/io/file.hpp"

namespace inkling {

/// An XML file as UTF-8 without control characters. It remembers what it last gave, so that reading can start again
/// just after damage.
class XmlInput {
 public:
  explicit XmlInput(const File& file);

  std::size_t read(std::span<char> buffer);
  std::size_t position() const { return dropped_ + at_; }
  /// Goes back to a recent position.
  void rewind(std::size_t position);
  /// Moves to the next start or end tag, past any declarations and comments, and adds up the lines on the way.
  /// False at the end of the file.
  bool seek_tag(std::size_t& line);

 private:
  /// The next `count` bytes, or fewer at the end.
  std::string_view peek(std::size_t count);
  bool fill();

  File::Stream stream_;
  std::string window_;
  /// The start of a character reference, until the rest of it is read.
  std::string held_;
  std::size_t dropped_ = 0;
  std::size_t at_ = 0;
};

}  // namespace inkling
