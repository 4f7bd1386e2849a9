#include "fuzz/targets.hpp"
#include "inkling/scales/scales.hpp"
#include "support/testing.hpp"

namespace inkling::testing {
namespace {

// A seed that is refused would keep the fuzzer out of most of its parser. A new format needs one in seeds/.
TEST(Fuzz, EveryTargetAcceptsItsSeeds) {
  for (const fuzz::Target& target : fuzz::all_targets()) {
    for (const std::string& seed : target.seeds()) {
      EXPECT_EQ(error_of([&] { target.read(seed); }), "(no error)") << target.name << ": " << seed.substr(0, 60);
    }
  }
}

fuzz::Target target_named(std::string_view name) {
  const std::vector<fuzz::Target> targets = fuzz::all_targets();
  return *std::ranges::find(targets, name, &fuzz::Target::name);
}

TEST(FuzzFinds, OddCharactersOutsideQuotesAreNotToml) {
  for (const char* text : {"[$data]", "\uFC7F = 1", "é = 1", "name = α"}) {
    EXPECT_THAT(error_of([&] { target_named("recipe").read(text); }), ::testing::HasSubstr("not valid TOML"));
  }
}

// These two threw from inside nested braces, where GCC then freed a member twice.
TEST(FuzzFinds, AModelThatLacksAnyPartIsRefused) {
  const fuzz::Target target = target_named("model");
  const Json model = Json::from_cbor(target.seeds().front());
  for (const auto& [key, value] : model.items()) {
    if (key == "made_by") continue;
    Json damaged = model;
    damaged.erase(key);
    std::string bytes;
    Json::to_cbor(damaged, bytes);
    EXPECT_THAT(error_of([&] { target.read(bytes); }), ::testing::HasSubstr("damaged")) << key;
  }
}

TEST(FuzzFinds, AScaleWithALongNameAndABadBonusIsRefused) {
  const Scratch folder;
  folder.write("own.toml", "[scales.geriatric_depression]\ntotal = 30\nbonus = -1");
  EXPECT_THAT(error_of([&] { load_scales(Settings("own.toml"), folder.path()); }), ::testing::HasSubstr("'bonus'"));
}

}  // namespace
}  // namespace inkling::testing
