#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "inkling/base/error.hpp"

namespace inkling::text {

/// The parser file's encoding: numbers in LEB128, and text after its length.
class ByteWriter {
 public:
  void number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) bytes_ += static_cast<char>(value | 0x80U);
    bytes_ += static_cast<char>(value);
  }
  void text(std::string_view value) {
    number(value.size());
    bytes_ += value;
  }
  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

/// Whatever is cut short or out of range is a DataError.
class ByteReader {
 public:
  ByteReader(std::string_view bytes, Place place) : bytes_(bytes), place_(std::move(place)) {}

  std::uint64_t number(std::uint64_t max = std::numeric_limits<std::uint64_t>::max()) {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      require(!bytes_.empty() && shift < 64);
      const std::uint64_t byte = static_cast<unsigned char>(bytes_.front());
      bytes_.remove_prefix(1);
      value |= (byte & 0x7FU) << shift;
      if (byte < 0x80) break;
    }
    require(value <= max);
    return value;
  }
  /// The length of a list, which cannot have more items than there are bytes left.
  std::size_t count() {
    const std::size_t value = number();
    require(value <= bytes_.size());
    return value;
  }
  std::string text() {
    const std::string_view::size_type size = count();
    std::string value(bytes_.substr(0, size));
    bytes_.remove_prefix(size);
    return value;
  }
  bool done() const { return bytes_.empty(); }
  void require(bool sound) const {
    if (!sound) throw DataError(place_, "The parser file is damaged. Copy it again, or train it again.");
  }

 private:
  std::string_view bytes_;
  Place place_;
};

}  // namespace inkling::text
