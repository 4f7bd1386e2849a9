#include "inkling/dataset/weekend.hpp"

#include "inkling/base/missing.hpp"
#include "support/testing.hpp"

namespace inkling {
namespace {

constexpr Day a_friday{std::chrono::year(2026) / 3 / 13};
constexpr Day a_saturday = a_friday + std::chrono::days(1);
constexpr Day a_sunday = a_friday + std::chrono::days(2);

Weekend weekend_of(const std::vector<std::string>& days) {
  return Weekend(Source{.options = Settings().with("weekend", days)});
}

TEST(Weekend, IsSaturdayAndSundayUnlessTheStudySaysOtherwise) {
  const std::vector<DayValue> values{{a_friday, 1}, {a_saturday, 2}, {a_sunday, 6}};
  EXPECT_THAT(Weekend(Source{}).means(values), ::testing::ElementsAre(3, 1, 4));
  EXPECT_THAT(weekend_of({"Friday", "sat"}).means(values), ::testing::ElementsAre(3, 6, 1.5));
}

TEST(Weekend, CountsADayOnceAndSkipsMissingValues) {
  const std::vector<DayValue> values{{a_friday, missing}, {a_saturday, 1}, {a_saturday, 3}, {a_sunday, 8}};
  EXPECT_THAT(Weekend(Source{}).means(values), ::testing::ElementsAre(5, ::testing::IsNan(), 5));
}

TEST(Weekend, SuggestsTheDayThatWasMeant) {
  EXPECT_THAT(testing::error_of([] { weekend_of({"Firday"}); }), ::testing::HasSubstr("'Friday'"));
}

TEST(Weekend, NamesItsThreeFeatures) {
  const auto features = by_part_of_week({.name = "steps"});
  EXPECT_EQ(features[0].name, "steps");
  EXPECT_EQ(features[1].name, "steps_weekday");
  EXPECT_EQ(features[2].name, "steps_weekend");
}

}  // namespace
}  // namespace inkling
