#include "inkling/io/time.hpp"

#include "inkling/io/time_zone.hpp"
#include "support/testing.hpp"

namespace inkling {
namespace {

using namespace inkling::testing;
using namespace ::testing;

using namespace std::chrono_literals;

LocalTime local_at(std::string_view text) { return parse_timestamp(text).value().local; }

TEST(Dates, UsualSpellingsAgree) {
  for (const char* text :
       {"2026-03-25", "2026/3/25", "2026.03.25", "20260325", "25/03/2026", "3/25/26", "25.3.2026", "25-03-2026",
        "25 March 2026", "25-Mar-26", "25MAR2026", "March 25th, 2026", "Wed, 25 Mar. 2026", "2026_03_25"})
    EXPECT_EQ(format_time(local_at(text)), "2026-03-25T00:00:00") << text;
  for (const char* text :
       {"2026-03-25T21:05", "2026-03-25 21:05:00.000", "3/25/2026 9:05:00 PM", "Mar 25, 2026 at 9:05\u202Fpm",
        "20260325T210500", "20260325210500", "2026-03-25_21-05-00", "25.03.2026, 21.05"})
    EXPECT_EQ(format_time(local_at(text)), "2026-03-25T21:05:00") << text;
  EXPECT_EQ(local_at("3/25/2026 12:30 AM") - local_at("2026-03-25"), 30min);
  EXPECT_EQ(local_at("2026-03-25T00:00:01,25") - local_at("2026-03-25"), 1250ms);
  EXPECT_EQ(format_day(day_of(local_at("25/03/48"))), "1948-03-25");
}

TEST(Dates, OffsetsAreKept) {
  EXPECT_EQ(parse_timestamp("2026-03-10 09:00:00")->offset, std::nullopt);
  EXPECT_EQ(parse_timestamp("2026-03-10T09:00:00.123456Z")->offset, 0min);
  EXPECT_EQ(parse_timestamp("2026-03-10 09:00:00 -0330")->offset, -210min);
  EXPECT_EQ(parse_timestamp("2026-03-10T09:00+05:45")->offset, 345min);
}

TEST(Dates, OtherTextIsNoDate) {
  for (const char* text : {"", "12", "2026", "1.5", "2026-02-30", "2026-13-01", "2026-03-10 25:00", "2026-03-10x",
                           "March 2026", "1773133200", "2026-03-10 13:00 PM", "2026-03-10T09:00+99", "03/04/2026"})
    EXPECT_FALSE(parse_timestamp(text)) << text;
}

TEST(Dates, AListSettlesItsOrder) {
  const auto order = [](const std::vector<std::string>& texts) { return settle_date_order(texts); };
  EXPECT_EQ(order({"03-04-2026", "25-04-2026"}), DateOrder::day_first);
  EXPECT_EQ(order({"03-04-2026", "4-25-2026"}), DateOrder::month_first);
  EXPECT_EQ(order({"25-04-2026", "04-25-2026"}), DateOrder::unknown);
  EXPECT_TRUE(is_ambiguous_date("03/04/2026"));
  EXPECT_FALSE(is_ambiguous_date("04/04/2026"));
}

// The EU changes its clocks at 01:00 UTC on the last Sundays of March and October.
TEST(TimeZone, FollowsSummerTime) {
  const TimeZone athens("Europe/Athens");
  const auto utc = [](std::string_view text) { return Instant(local_at(text).time_since_epoch()); };
  EXPECT_EQ(athens.to_local(utc("2026-03-29 00:59")), local_at("2026-03-29 02:59"));
  EXPECT_EQ(athens.to_local(utc("2026-03-29 01:00")), local_at("2026-03-29 04:00"));
  EXPECT_EQ(athens.to_instant(local_at("2026-03-29 03:30")), utc("2026-03-29 01:30"));
  EXPECT_EQ(athens.to_instant(local_at("2026-10-25 03:30")), utc("2026-10-25 00:30"));
  EXPECT_EQ(athens.to_instant(*parse_timestamp("2026-07-01 12:00 -0400")), utc("2026-07-01 16:00"));
}

TEST(TimeZone, AnUnknownNameIsAnError) {
  EXPECT_THAT(error_of([] { return TimeZone("athens"); }), HasSubstr("Did you mean 'Europe/Athens'?"));
  EXPECT_THAT(error_of([] { return TimeZone("BST"); }), HasSubstr("Unknown time zone 'BST'"));
}

}  // namespace
}  // namespace inkling
