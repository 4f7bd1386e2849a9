#include "inkling/io/cache/cache.hpp"

#include <map>
#include <set>

#include "inkling/base/parallel.hpp"
#include "inkling/io/digest.hpp"
#include "support/own_cache.hpp"

namespace inkling::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::Optional;
using ::testing::SizeIs;

TEST(Digest, IsXxh3WhateverTheReaderAsksFor) {
  // From xxHash's own tests.
  EXPECT_EQ(digest_of(""), "99aa06d3014798d86001c324468d497f");
  const std::string bytes = std::string(100'000, 'a') + "b";
  const FileDigest whole(File::in_memory("a", bytes));
  whole.file().bytes();
  EXPECT_EQ(whole.finish(), digest_of(bytes));
  const FileDigest partly(File::in_memory("a", bytes));
  partly.file().head();
  EXPECT_EQ(partly.finish(), digest_of(bytes));
  EXPECT_NE(digest_of(bytes), digest_of(std::string(100'001, 'a')));
}

constexpr CacheStage stage{"words", 1};

class Cache : public ::testing::Test {
 protected:
  OwnCache cache_;
  /// Several blocks long.
  std::string words_ = std::string(150'000, ' ') + "my daughter lives in Leeds";
};

TEST_F(Cache, GivesBackWhatWasStoredUnderTheSameInputOnly) {
  using Value = std::map<std::pair<int, std::string>, std::pair<std::vector<double>, std::set<std::string>>>;
  const Value value{{{1, "a"}, {{0.1, -2}, {"x", words_}}}, {{2, ""}, {}}};
  EXPECT_FALSE(CacheEntry(stage, "input").load<Value>());
  CacheEntry(stage, "input").store(value);
  EXPECT_THAT(CacheEntry(stage, "input").load<Value>(), Optional(value));
  EXPECT_FALSE(CacheEntry(stage, "input ").load<Value>());
}

TEST_F(Cache, KeepsStagesAndTheirVersionsApart) {
  CacheEntry(stage, "input").store(words_);
  EXPECT_FALSE(CacheEntry({"words", 2}, "input").load<std::string>());
  EXPECT_FALSE(CacheEntry({"trees", 1}, "input").load<std::string>());
}

TEST_F(Cache, KeepsAValueThatEndsWithABlock) {
  const std::string filling(65536 - sizeof(std::size_t), 'a');
  CacheEntry(stage, "input").store(filling);
  EXPECT_THAT(CacheEntry(stage, "input").load<std::string>(), Optional(filling));
}

TEST_F(Cache, IsPrivateAndUnreadable) {
  using enum std::filesystem::perms;
  CacheEntry(stage, "input").store(words_);
  ASSERT_THAT(cache_.entries(), SizeIs(1));
  EXPECT_THAT(cache_.sealed_bytes(), Not(HasSubstr("Leeds")));
  EXPECT_EQ(std::filesystem::status(cache_.entries()[0]).permissions(), owner_read | owner_write);
  EXPECT_EQ(std::filesystem::status(cache_.folder()).permissions(), owner_all);
}

TEST_F(Cache, TakesADamagedEntryForNoneAndReplacesIt) {
  const CacheEntry entry(stage, "input");
  entry.store(words_);
  const std::filesystem::path path = cache_.entries().at(0);
  const std::string sound = contents(path);
  std::string changed = sound;
  changed[100'000] ^= 1;
  CacheEntry(stage, "other").store(words_);
  const std::string other = contents(cache_.entries().at(cache_.entries().at(0) == path ? 1 : 0));
  for (const std::string& bytes :
       {changed, other, sound.substr(0, 24 + 65536 + 17), sound.substr(0, 100), std::string()}) {
    std::ofstream(path, std::ios::binary) << bytes;
    EXPECT_FALSE(entry.load<std::string>());
  }
  entry.store(words_);
  EXPECT_THAT(entry.load<std::string>(), Optional(words_));
}

TEST_F(Cache, DoesWithoutAFolderThatCannotBeMadeOrIsTurnedOff) {
  const Scratch scratch;
  for (const std::string& setting : {(scratch.write("file", "") / "under").string(), std::string("off")}) {
    setenv("INKLING_CACHE", setting.c_str(), 1);
    CacheEntry(stage, "input").store(words_);
    EXPECT_FALSE(CacheEntry(stage, "input").load<std::string>());
  }
  EXPECT_FALSE(std::filesystem::exists("off"));
}

TEST_F(Cache, NeverGivesHalfOfWhatAnotherThreadIsWriting) {
  parallel_for(20, [&](std::size_t) {
    EXPECT_EQ(CacheEntry(stage, "input").load<std::string>().value_or(words_), words_);
    CacheEntry(stage, "input").store(words_);
  });
}

TEST_F(Cache, PrunesOldEntriesThenTheLongestUnusedAndNoOtherFile) {
  const auto age_new_files = [&](int days) {
    const auto now = std::filesystem::file_time_type::clock::now();
    for (const auto& path : cache_.entries()) {
      if (last_write_time(path) > now - std::chrono::hours(1)) last_write_time(path, now - std::chrono::days(days));
    }
  };
  for (const int days : {31, 3, 2, 1}) {
    CacheEntry(stage, std::to_string(days)).store(words_);
    if (days == 31) std::ofstream(cache_.folder() / "notes.txt") << "mine";
    age_new_files(days);
  }
  prune_cache(cache_.folder());
  EXPECT_FALSE(CacheEntry(stage, "31").load<std::string>());
  EXPECT_TRUE(CacheEntry(stage, "3").load<std::string>());
  prune_cache(cache_.folder(), 350'000);
  EXPECT_FALSE(CacheEntry(stage, "2").load<std::string>());
  EXPECT_TRUE(CacheEntry(stage, "3").load<std::string>());
  EXPECT_TRUE(CacheEntry(stage, "1").load<std::string>());
  EXPECT_EQ(contents(cache_.folder() / "notes.txt"), "mine");
}

}  // namespace
}  // namespace inkling::testing
