#include "inkling/text/syntax/conllu.hpp"

#include "inkling/text/syntax/raw_text.hpp"
#include "support/testing.hpp"
#include "text/syntax/treebank.hpp"

namespace inkling::text {
namespace {

using namespace inkling::testing;
using namespace ::testing;

constexpr std::string_view contraction_conllu =
    "# newpar\n# sent_id = 1\n# speaker = Ana\n# text = Gosto do mar.\n"
    "1\tGosto\tgostar\tVERB\t_\tMood=Ind\t0\troot\t_\t_\n"
    "2-3\tdo\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "2\tde\tde\tADP\t_\t_\t4\tcase\t_\t_\n"
    "3\to\to\tDET\t_\t_\t4\tdet\t_\t_\n"
    "4\tmar\tmar\tNOUN\t_\t_\t1\tobl:arg\t_\tSpaceAfter=No\n"
    "5\t.\t.\tPUNCT\t_\t_\t1\tpunct\t_\t_\n\n";

TEST(Conllu, ReadsAndWritesContractionsSpacingAndSpeakers) {
  const Conllu read = read_conllu(contraction_conllu);
  ASSERT_EQ(read.sentences.size(), 1);
  EXPECT_THAT(read.damaged, IsEmpty());
  EXPECT_EQ(text_of(read.sentences[0]), "Gosto do mar.");
  EXPECT_EQ(read.sentences[0].speaker, "Ana");
  EXPECT_EQ(write_conllu(read.sentences), contraction_conllu);
}

TEST(Conllu, WindowsLineEndsAndAMissingEmptyLineChangeNothing) {
  const std::string clean = conllu_from("Go/go/VERB/0/root") + conllu_from("Stop/stop/VERB/0/root");
  std::string saved;
  for (const std::string_view line : split(clean, '\n'))
    if (!line.empty()) saved += std::string(line) + "\r\n";
  EXPECT_EQ(read_conllu(saved).sentences, read_conllu(clean).sentences);
  EXPECT_EQ(read_conllu(saved).sentences.size(), 2);
}

TEST(Conllu, ADamagedLineCostsItsWordAndTheHeadsStillFit) {
  const Conllu read = read_conllu(
      conllu_from("the/the/DET/2/det dog/dog/NN/4/nsubj has/have/AUX/4/aux left/leave/VERB/0/root") + "junk\n");
  EXPECT_THAT(read.damaged, ElementsAre(Pair("not 10 tab-separated columns", 1), Pair("unknown part of speech", 1)));
  ASSERT_EQ(read.sentences.size(), 1);
  EXPECT_EQ(analysis_of(read.sentences[0]), "the/the/DET/-1/det has/have/AUX/3/aux left/leave/VERB/0/root");
  EXPECT_FALSE(has_tree(read.sentences[0]));
}

TEST(Conllu, EmptyNodesAndContractionsWithoutTheirWordsAreLeftOut) {
  const Conllu read = read_conllu(
      "1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n1.1\tx\t_\t_\t_\t_\t_\t_\t_\t_\n2-9\tab\t_\t_\t_\t_\t_\t_\t_\t_\n"
      "2\ta\ta\tX\t_\t_\t1\tdep\t_\t_\n");
  ASSERT_EQ(read.sentences.size(), 1);
  EXPECT_EQ(text_of(read.sentences[0]), "Go a");
}

TEST(Conllu, ACycleIsNoTree) {
  EXPECT_FALSE(has_tree(read_conllu(conllu_from("a/a/X/2/dep b/b/X/1/dep c/c/X/0/root")).sentences.at(0)));
  EXPECT_TRUE(has_tree(read_conllu(conllu_from("a/a/X/2/dep b/b/X/3/dep c/c/X/0/root")).sentences.at(0)));
}

TEST(RawText, ShowsParagraphsButNotSentences) {
  const std::string one = conllu_from("+Go/go/VERB/0/root !/!/PUNCT/1/punct");
  EXPECT_EQ(raw_text(read_conllu("# newdoc\n" + one + one + "# newpar\n" + one).sentences), "Go! Go! \n\nGo! ");
}

TEST(RawText, ATranscriptLosesCapitalsAndPunctuationAndKeepsItsTree) {
  const std::vector<Sentence> transcript = as_transcript(
      read_conllu(
          conllu_from("+No/no/INTJ/5/discourse +,/,/PUNCT/1/punct +Don't=2 Do/do/AUX/5/aux n't/not/PART/5/advmod "
                      "+GO/go/VERB/0/root !/!/PUNCT/5/punct"))
          .sentences);
  ASSERT_EQ(transcript.size(), 1);
  EXPECT_EQ(analysis_of(transcript[0]),
            "no/no/INTJ/4/discourse do/do/AUX/4/aux n't/not/PART/4/advmod go/go/VERB/0/root");
  EXPECT_THAT(text_of(transcript[0]), StartsWith("no don't"));
}

}  // namespace
}  // namespace inkling::text
