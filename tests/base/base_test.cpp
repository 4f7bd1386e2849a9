#include <set>

#include "inkling/base/parallel.hpp"
#include "inkling/base/random.hpp"
#include "inkling/base/resources.hpp"
#include "inkling/base/settings.hpp"
#include "inkling/base/text.hpp"
#include "support/testing.hpp"

namespace inkling {
namespace {

using ::testing::ElementsAre;
using testing::error_of;
using ::testing::HasSubstr;

TEST(Text, TrimsNonBreakingSpacesToo) { EXPECT_EQ(trim("\u00A0 a b\t\u00A0\r"), "a b"); }

TEST(Text, FoldsCaseAndComposition) { EXPECT_EQ(fold("CAFE\u0301 Straße"), "café strasse"); }

TEST(Text, CountsASwapAsOneEdit) {
  EXPECT_EQ(edit_distance("kitten", "sitting"), 3);
  EXPECT_EQ(edit_distance("folds", "flods"), 1);
}

TEST(Text, WritesCountsAndLists) {
  EXPECT_EQ(count_of(1, "person", "people"), "1 person");
  EXPECT_EQ(count_of(2000, "keystroke"), "2,000 keystrokes");
  EXPECT_EQ(list_of({"a", "b", "c"}), "a, b and c");
  EXPECT_THAT(split("a,,b", ','), ElementsAre("a", "", "b"));
}

TEST(Random, GivesSplitMix64sPublishedFirstValue) { EXPECT_EQ(Random(0).next(), 0xE220A8397B1DCDAFU); }

TEST(Random, ForksDifferAndLeaveTheParentAlone) {
  Random parent(7);
  const std::set firsts{parent.fork(0).next(), parent.fork(1).next(), parent.fork("a").next(), Random(7).next()};
  EXPECT_EQ(firsts.size(), 4);
  EXPECT_EQ(parent.next(), Random(7).next());
}

TEST(Random, NormalsHaveTheMeanAndSdAskedFor) {
  Random random(1);
  const int n = 100000;
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < n; ++i) {
    const double value = random.normal(3, 2);
    sum += value;
    squares += (value - 3) * (value - 3);
  }
  EXPECT_NEAR(sum / n, 3, 0.03);
  EXPECT_NEAR(squares / n, 4, 0.08);
}

TEST(Parallel, PassesOnTheErrorOfTheLowestIndex) {
  const auto job = [](std::size_t i) {
    if (i % 7 == 3) throw DataError(std::to_string(i));
  };
  EXPECT_EQ(error_of([&] { parallel_for(1000, job); }), "3");
}

TEST(Parallel, KeepsResultsInOrder) {
  EXPECT_THAT(parallel_map(4, [](std::size_t i) { return i * i; }), ElementsAre(0, 1, 4, 9));
}

TEST(Resources, AreBuiltIn) {
  EXPECT_THAT(resource_names("charts", ".js"), ::testing::IsSupersetOf({"vega", "vega-embed", "vega-lite"}));
  EXPECT_FALSE(find_resource("nothing"));
}

TEST(Settings, SuggestTheRightKeyWithItsLine) {
  const Settings settings(Json{{"protocol", {{"flods", 5}}}}, "r.toml", {{"/protocol/flods", 4}});
  EXPECT_EQ(error_of([&] { settings["protocol"].allow_only({"repeats", "folds"}); }),
            "r.toml, line 4: unknown setting 'flods'. Did you mean 'folds'?");
}

TEST(Settings, CheckTypesAndBounds) {
  const Settings settings(Json{{"folds", 1}, {"name", "x"}, {"rate", 0.5}});
  EXPECT_THAT(error_of([&] { settings["folds"].integer({.min = 2}); }), HasSubstr("at least 2"));
  EXPECT_THAT(error_of([&] { settings["rate"].integer({}); }), HasSubstr("whole number"));
  EXPECT_THAT(error_of([&] { settings["name"].number({}); }), HasSubstr("must be a number"));
  EXPECT_THAT(error_of([&] { settings["id"].text(); }), HasSubstr("'id' is missing"));
  EXPECT_EQ(settings["absent"]["deeper"].integer_or(3, {}), 3);
}

}  // namespace
}  // namespace inkling
