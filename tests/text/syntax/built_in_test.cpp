#include "inkling/base/parallel.hpp"
#include "inkling/base/resources.hpp"
#include "inkling/text/syntax/conllu.hpp"
#include "inkling/text/syntax/scores.hpp"
#include "support/testing.hpp"
#include "text/syntax/treebank.hpp"

namespace inkling::text {
namespace {

using namespace inkling::testing;
using namespace ::testing;

ParserScores built_in_scores(std::string_view language, const std::string& treebank) {
  return score_parser(*built_in_parser(language),
                      read_conllu(contents(public_data("treebanks/" + treebank))).sentences);
}

TEST(BuiltInParser, ThereAreThreeEachUnder12Megabytes) {
  EXPECT_THAT(built_in_parser_languages(), ElementsAre("el", "en", "pt"));
  for (const std::string& code : built_in_parser_languages())
    EXPECT_LT(resource("resources/parsers/" + code + ".parser").size(), 12'000'000);
  EXPECT_EQ(built_in_parser("de"), nullptr);
}

TEST(BuiltInParser, ReadsEnglish) {
  const std::vector<Sentence> parsed =
      built_in_parser("en")->parse("Dr. Lee came at 5 p.m. today. She didn’t see the children.");
  ASSERT_EQ(parsed.size(), 2);
  EXPECT_EQ(analysis_of(parsed[1]),
            "She/she/PRON/4/nsubj did/do/AUX/4/aux n’t/not/PART/4/advmod see/see/VERB/0/root "
            "the/the/DET/6/det children/child/NOUN/4/obj ././PUNCT/4/punct");
}

TEST(BuiltInParser, ReadsPortugueseContractions) {
  EXPECT_EQ(analysis_of(built_in_parser("pt")->parse_sentence("ela perdeu o sapato na escada")),
            "ela/ela/PRON/2/nsubj perdeu/perder/VERB/0/root o/o/DET/4/det sapato/sapato/NOUN/2/obj "
            "em/em/ADP/7/case a/o/DET/7/det escada/escada/NOUN/2/obl");
}

TEST(BuiltInParser, ReadsGreekAsPeopleWriteIt) {
  EXPECT_EQ(analysis_of(built_in_parser("el")->parse_sentence("Πηγαίνω στο γραφείο.")),
            "Πηγαίνω/πηγαίνω/VERB/0/root σ/σε/ADP/4/case το/ο/DET/4/det γραφείο/γραφείο/NOUN/1/obl ././PUNCT/1/punct");
  EXPECT_THAT(built_in_parser("el")->parse_sentence("«Ναι», λέει (σιγά).").tokens, SizeIs(9));
}

TEST(BuiltInParser, GivesEveryThreadTheSameAnswer) {
  const auto parse = [](std::size_t) {
    return built_in_parser("en")->parse("The stool is falling over. She can't see it.");
  };
  EXPECT_THAT(parallel_map(16, parse), Each(parse(0)));
}

TEST(BuiltInParser, MeetsItsEnglishTargetsFromRawText) {
  REQUIRE_PUBLIC_DATA();
  const ParserScores scores = built_in_scores("en", "en_ewt-ud-dev.conllu");
  EXPECT_GE(scores.upos, 94);
  EXPECT_GE(scores.lemmas, 96);
  EXPECT_GE(scores.uas, 81);
  EXPECT_GE(scores.las, 78);
}

// A floor, to catch code and models that have drifted apart.
TEST(BuiltInParser, StillFitsItsGreekAndPortugueseModels) {
  REQUIRE_PUBLIC_DATA();
  EXPECT_GE(built_in_scores("el", "el_gud-ud-test.conllu").las, 70);
  EXPECT_GE(built_in_scores("pt", "pt_bosque-ud-dev.conllu").las, 80);
}

}  // namespace
}  // namespace inkling::text
