#include "inkling/io/time_zone.hpp"

#include <memory>
#include <vector>

#include <fmt/format.h>
#include <unicode/basictz.h>
#include <unicode/strenum.h>

#include "inkling/base/error.hpp"
#include "inkling/base/text.hpp"

namespace inkling {
namespace {

[[noreturn]] void refuse_zone(std::string_view name) {
  std::string advice = "Give an IANA name such as 'Europe/Athens', 'America/New_York' or 'UTC'.";
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::StringEnumeration> zones(icu::TimeZone::createEnumeration(status));
  const std::string wanted = fold(name);
  while (const char* zone = zones->next(nullptr, status)) {
    const std::string known = fold(zone);
    if (known.find('/') == std::string::npos) continue;
    if (edit_distance(known, wanted) <= 1 || known.ends_with("/" + wanted))
      advice = fmt::format("Did you mean '{}'?", zone);
  }
  throw DataError(fmt::format("Unknown time zone '{}'. {}", name, advice));
}

}  // namespace

TimeZone::TimeZone(std::string_view name) : name_(name) {
  const std::shared_ptr<const icu::TimeZone> zone(icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(name_)));
  // ICU also knows Java's abbreviations, in which BST is Bangladesh and CST is Chicago.
  const bool abbreviation = name.size() == 3 && name != "UTC" && name != "GMT";
  if (*zone == icu::TimeZone::getUnknown() || abbreviation) refuse_zone(name);
  offset_ = [zone](std::chrono::milliseconds time, bool local) {
    std::int32_t standard = 0;
    std::int32_t summer = 0;
    UErrorCode status = U_ZERO_ERROR;
    const auto date = static_cast<UDate>(time.count());
    if (local)
      static_cast<const icu::BasicTimeZone&>(*zone).getOffsetFromLocal(date, UCAL_TZ_LOCAL_FORMER, UCAL_TZ_LOCAL_FORMER,
                                                                       standard, summer, status);
    else
      zone->getOffset(date, false, standard, summer, status);
    return std::chrono::milliseconds(standard + summer);
  };
}

LocalTime TimeZone::to_local(Instant instant) const {
  return LocalTime(instant.time_since_epoch() + offset_(instant.time_since_epoch(), false));
}

Instant TimeZone::to_instant(LocalTime local) const {
  return Instant(local.time_since_epoch() - offset_(local.time_since_epoch(), true));
}

Instant TimeZone::to_instant(const Timestamp& timestamp) const {
  return timestamp.offset ? Instant(timestamp.local.time_since_epoch() - *timestamp.offset)
                          : to_instant(timestamp.local);
}

}  // namespace inkling
