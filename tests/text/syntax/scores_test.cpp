#include "inkling/text/syntax/scores.hpp"

#include "inkling/text/syntax/conllu.hpp"
#include "support/testing.hpp"
#include "text/syntax/treebank.hpp"

namespace inkling::text {
namespace {

using namespace inkling::testing;
using namespace ::testing;

ParserScores scores_between(const std::string& gold, const std::string& system) {
  return score_parse(read_conllu(gold).sentences, read_conllu(system).sentences);
}

/// F1 in percent.
double f1_of(int right, int gold, int system) { return 200.0 * right / (gold + system); }

TEST(ParserScores, CountEachKindOfMistakeApart) {
  const ParserScores scores =
      scores_between(conllu_from("a/a/DET/2/det b/b/NOUN/3/nsubj:pass c/c/VERB/0/root d/_/ADV/3/advmod"),
                     conllu_from("a/a/PRON/3/det b/x/NOUN/3/nsubj c/x/VERB/0/root d/y/ADV/3/obj"));
  EXPECT_EQ(scores.words, 100);
  EXPECT_EQ(scores.upos, 75);
  EXPECT_EQ(scores.lemmas, 50);  // Any lemma is right where the treebank has none.
  EXPECT_EQ(scores.uas, 75);
  EXPECT_EQ(scores.las, 50);  // Subtypes do not count.
}

TEST(ParserScores, AWronglyCutWordIsWrongAndSoIsAnArcToIt) {
  const ParserScores scores = scores_between(
      conllu_from("an/a/DET/2/det e-mail/e-mail/NOUN/3/nsubj came/come/VERB/0/root"),
      conllu_from("an/a/DET/4/det e/e/NOUN/4/dep -/-/PUNCT/4/punct mail/mail/NOUN/5/nsubj came/come/VERB/0/root"));
  EXPECT_EQ(scores.sentences, 100);
  EXPECT_DOUBLE_EQ(scores.tokens, f1_of(2, 3, 5));
  EXPECT_DOUBLE_EQ(scores.upos, f1_of(2, 3, 5));
  EXPECT_DOUBLE_EQ(scores.uas, f1_of(1, 3, 5));
}

TEST(ParserScores, AMissedSentenceEndCostsBothSentencesAndARoot) {
  const std::string last = conllu_from("e/e/X/0/root");
  const ParserScores scores =
      scores_between(conllu_from("a/a/X/0/root b/b/X/1/dep") + conllu_from("c/c/X/0/root d/d/X/1/dep") + last,
                     conllu_from("a/a/X/0/root b/b/X/1/dep c/c/X/1/dep d/d/X/3/dep") + last);
  EXPECT_DOUBLE_EQ(scores.sentences, f1_of(1, 3, 2));
  EXPECT_EQ(scores.uas, 80);
}

TEST(ParserScores, WordsOfContractionsAlignByTheirLongestCommonSubsequence) {
  const std::string gold = conllu_from("xyz=3 x y z w");
  EXPECT_EQ(scores_between(gold, conllu_from("x y z w")).words, 100);
  EXPECT_DOUBLE_EQ(scores_between(gold, conllu_from("x y z w")).tokens, f1_of(1, 2, 4));
  EXPECT_DOUBLE_EQ(scores_between(gold, conllu_from("xyz w")).words, f1_of(1, 4, 2));
  EXPECT_DOUBLE_EQ(scores_between(gold, conllu_from("xyz=2 X Z w")).words, f1_of(3, 4, 3));
  EXPECT_EQ(scores_between(gold, conllu_from("xy=2 x y zw=2 z w")).words, 100);
  EXPECT_DOUBLE_EQ(scores_between(conllu_from("x yz w"), conllu_from("xy z w")).words, f1_of(1, 3, 3));
}

TEST(ParserScores, AnotherTextIsAnError) {
  EXPECT_THAT(error_of([] { scores_between(conllu_from("a"), conllu_from("b")); }),
              HasSubstr("not of the treebank's text"));
}

}  // namespace
}  // namespace inkling::text
