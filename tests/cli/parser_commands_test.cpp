#include "support/program.hpp"
#include "text/syntax/treebank.hpp"

namespace inkling {
namespace {

using namespace inkling::testing;
using namespace ::testing;

TEST(ParseCommand, PrintsConlluBySentenceOrByLine) {
  const Scratch folder;
  folder.write("a.txt", "She left\nearly. We stayed.\n");
  const ProgramRun run = run_program({"parse", "a.txt", "--language", "English"}, folder.path());
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("# text = She left early.\n"), HasSubstr("2\tleft\tleave\tVERB\t_\t_\t0\troot")));
  EXPECT_THAT(run_program({"parse", "a.txt", "--language", "en", "--lines"}, folder.path()).out,
              HasSubstr("# text = She left\n"));
}

TEST(ParseCommand, NamesWhatIsWrongWithTheCallOrTheFile) {
  const Scratch folder;
  folder.write("empty.txt", " \n");
  const ProgramRun unknown = run_program({"parse", "empty.txt", "--language", "de"}, folder.path());
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, AllOf(HasSubstr("el, en and pt"), HasSubstr("train-parser")));
  EXPECT_EQ(run_program({"parse", "empty.txt"}, folder.path()).status, 2);
  const ProgramRun empty = run_program({"parse", "empty.txt", "--language", "en"}, folder.path());
  EXPECT_EQ(empty.status, 1);
  EXPECT_THAT(empty.err, AllOf(HasSubstr("empty.txt"), HasSubstr("is empty")));
}

TEST(TrainParserCommand, WritesAParserThatParseCanUseAndPrintsItsScores) {
  const Scratch folder;
  folder.write("toy.conllu", toy_treebank());
  folder.write("a.txt", "The dog calls the goats.");
  const ProgramRun run =
      run_program({"train-parser", "toy.conllu", "--out", "toy.parser", "--test", "toy.conllu"}, folder.path());
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, ContainsRegex("Raw text( +100.0){7}"));
  EXPECT_THAT(run_program({"parse", "a.txt", "--parser", "toy.parser"}, folder.path()).out,
              HasSubstr("5\tgoats\tgoat\tNOUN\t_\t_\t3\tobj"));
}

TEST(TrainParserCommand, NeverReplacesTheUsersFile) {
  const Scratch folder;
  const auto treebank = folder.write("toy.conllu", toy_treebank());
  EXPECT_EQ(run_program({"train-parser", "toy.conllu", "--out", "toy.conllu"}, folder.path()).status, 1);
  EXPECT_EQ(contents(treebank), toy_treebank());
}

}  // namespace
}  // namespace inkling
