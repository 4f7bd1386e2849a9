#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

#include "inkling/io/time.hpp"

namespace inkling {

/// An IANA time zone. Cheap to copy, and safe to use from several threads.
class TimeZone {
 public:
  /// "Europe/Athens" or "UTC". An unknown name is a DataError.
  explicit TimeZone(std::string_view name);

  const std::string& name() const { return name_; }
  LocalTime to_local(Instant instant) const;
  /// A reading that clocks skip or show twice takes the offset from before the change.
  Instant to_instant(LocalTime local) const;
  /// By the timestamp's own offset, where it has one.
  Instant to_instant(const Timestamp& timestamp) const;

 private:
  std::string name_;
  /// The offset from UTC at a time since 1970, by UTC or by the local clock.
  std::function<std::chrono::milliseconds(std::chrono::milliseconds, bool local)> offset_;
};

}  // namespace inkling
