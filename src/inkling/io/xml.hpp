#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

#include "inkling/io/file.hpp"

namespace inkling {

/// A start tag. Names come without their namespace prefix, and all views last only for the call.
struct XmlElement {
  struct Attribute {
    std::string_view name;
    std::string_view value;
  };

  std::string_view name;
  std::span<const Attribute> attributes;
  std::size_t line = 0;

  /// Empty when the element has none of that name.
  std::string_view attribute(std::string_view attribute_name) const;
};

/// Any of these may be left out, and any may throw.
struct XmlHandler {
  std::function<void(const XmlElement&)> start;
  /// One run of text may come in several pieces.
  std::function<void(std::string_view text)> text;
  std::function<void(std::string_view name)> end;
};

struct XmlDamage {
  /// Tags and runs of text that could not be read, and were skipped.
  std::size_t skipped = 0;
  /// The file stops inside its root element. Elements that were still open get no `end`.
  bool truncated = false;
};

/// Streams the file through `handler`, and carries on after damage. The DOCTYPE is ignored, so nothing is fetched.
/// Control characters, which XML forbids, are no damage: a raw one reads as a space, and `&#x8;` as its picture,
/// U+2408. A file without any element is a DataError.
XmlDamage read_xml(const File& file, const XmlHandler& handler);

}  // namespace inkling
