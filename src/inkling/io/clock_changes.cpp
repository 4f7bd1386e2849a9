#include "inkling/io/clock_changes.hpp"

#include <unicode/ucal.h>

namespace inkling {

bool clocks_changed_somewhere(Instant first, Instant last, std::chrono::minutes offset) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUEnumerationPointer zones(
      ucal_openTimeZoneIDEnumeration(UCAL_ZONE_TYPE_CANONICAL_LOCATION, nullptr, nullptr, &status));
  while (const UChar* zone = uenum_unext(zones.getAlias(), nullptr, &status)) {
    const icu::LocalUCalendarPointer calendar(ucal_open(zone, -1, "", UCAL_GREGORIAN, &status));
    if (U_FAILURE(status)) break;
    ucal_setMillis(calendar.getAlias(), static_cast<UDate>(last.time_since_epoch().count()), &status);
    const std::chrono::milliseconds own(ucal_get(calendar.getAlias(), UCAL_ZONE_OFFSET, &status) +
                                        ucal_get(calendar.getAlias(), UCAL_DST_OFFSET, &status));
    UDate change = 0;
    if (own == offset &&
        ucal_getTimeZoneTransitionDate(calendar.getAlias(), UCAL_TZ_TRANSITION_PREVIOUS_INCLUSIVE, &change, &status) &&
        change > static_cast<UDate>(first.time_since_epoch().count()))
      return true;
  }
  return false;
}

}  // namespace inkling
