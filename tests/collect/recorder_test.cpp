#include "inkling/collect/clock.hpp"
#include "inkling/collect/recorder/sender.hpp"
#include "inkling/collect/recorder/stretch.hpp"
#include "inkling/typing/key_names.hpp"
#include "support/testing.hpp"

namespace inkling::collect {
namespace {

/// "key,hand,zone,press,hold,tap,gap" for each key that is kept.
std::string kept_of(const std::vector<DesktopKey>& events) {
  Stretch stretch("test");
  for (const DesktopKey& event : events) stretch.add(event, now_ms());
  return pack_keys(parse_upload(upload_body(stretch.upload())).keys);
}

DesktopKey down(std::string_view name, std::uint32_t time_ms, bool shortcut = false) {
  const NamedKey named = key_named(name);
  return {named.identity, true, time_ms, named.key, shortcut};
}

DesktopKey up(std::string_view name, std::uint32_t time_ms) { return {key_named(name).identity, false, time_ms}; }

TEST(Stretch, KeepsOverlappingKeysAsCategoryHandAndTime) {
  EXPECT_EQ(kept_of({down("Shift_L", 990), down("q", 1000), down("p", 1060), up("q", 1090), up("p", 1130)}),
            "letter,left,,0,90,,\nletter,right,,60,70,,\n");
}

TEST(Stretch, DigitsTheirRowAndShortcutsLeaveTheSameGap) {
  const std::string expected = "letter,left,,0,,,\nletter,left,,900,,,gap\n";
  EXPECT_EQ(kept_of({down("a", 0), down("1", 100), up("1", 150), down("2", 200), down("KP_3", 300), down("s", 900)}),
            expected);
  EXPECT_EQ(kept_of({down("a", 0), down("!", 100), down("s", 900)}), expected);
  EXPECT_EQ(kept_of({down("a", 0), down("c", 100, true), down("s", 900)}), expected);
}

TEST(Stretch, APressWhoseReleaseWasLostHasNone) {
  EXPECT_EQ(kept_of({up("s", 0), down("a", 10), down("a", 310), up("a", 400)}),
            "letter,left,,0,,,\nletter,left,,300,90,,\n");
}

TEST(Stretch, TheSystemsClockMayWrap) {
  EXPECT_EQ(kept_of({down("a", 0xFFFFFFF0), up("a", 64)}), "letter,left,,0,80,,\n");
}

TEST(Stretch, IsOverAfterAMinuteWithoutTyping) {
  Stretch stretch("test");
  EXPECT_FALSE(stretch.is_over(day_ms));
  stretch.add(down("a", 0), day_ms);
  EXPECT_FALSE(stretch.is_over(day_ms + 59'000));
  EXPECT_TRUE(stretch.is_over(day_ms + 61'000));
}

TEST(RecorderClient, SendsInTheClearOnlyToThisMachine) {
  const auto error = [](const char* link) { return testing::error_of<UsageError>([&] { const Client client(link); }); };
  EXPECT_EQ(error("http://127.0.0.1:8750/take-part#ABC"), "(no error)");
  EXPECT_EQ(error("https://study.example.org/take-part#ABC"), "(no error)");
  EXPECT_THAT(error("http://study.example.org/take-part#ABC"), ::testing::HasSubstr("https://"));
  EXPECT_THAT(error("http://localhost:1@study.example.org/take-part#ABC"), ::testing::HasSubstr("https://"));
  EXPECT_THAT(error("https://study.example.org/take-part"), ::testing::HasSubstr("Copy all of it"));
}

TEST(RecorderSpool, RemovalSparesAFolderThatIsNotItsOwn) {
  const testing::Scratch scratch;
  const auto file = scratch.write("draft", "A novel");
  Spool(scratch.path()).remove();
  EXPECT_TRUE(std::filesystem::exists(file));
}

}  // namespace
}  // namespace inkling::collect
