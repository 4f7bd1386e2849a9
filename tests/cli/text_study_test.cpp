#include "cli/run_fixtures.hpp"
#include "inkling/base/resources.hpp"
#include "text/languages.hpp"

namespace inkling {
namespace {

using namespace inkling::testing;
using namespace ::testing;

/// Twenty people's texts. `texts_of(person)` gives each one's; those with odd numbers are the cases.
template <class TextsOf>
ProgramRun run_texts(const RunFolder& folder, const TextsOf& texts_of, const std::string& language = "en") {
  std::string sheet = "id,group\n";
  for (int person = 0; person < 20; ++person) {
    sheet += fmt::format("P{},{}\n", person, person % 2 == 1 ? "MCI" : "Control");
    int number = 0;
    for (const std::string& text : texts_of(person)) {
      // A file with the same bytes as another would be left out as a copy.
      ++number;
      folder.write(fmt::format("texts/P{}_{}.txt", person, number), text + std::string(number, '\n'));
    }
  }
  folder.write("sheet.csv", sheet);
  folder.write("study.toml", "language = '" + language + R"('
    participants.file = "sheet.csv"
    outcome = { column = "group", positive = "MCI" }
    data = [{ kind = "text", files = "texts/{participant}_*.txt" }])");
  folder.write("words.toml", R"(
    data.sets = ["lexical", "grammar", "words"]
    protocol = { repeats = 1, inner_folds = 2, permutations = 0 }
    models = [{ name = "linear", steps = ["tfidf", "impute", "linear"] }])");
  return run_program({"run", ".", "--recipe", "words.toml", "--out", "out"}, folder.path());
}

std::string said_times(int times, std::string_view sentence) {
  std::string text;
  for (int i = 0; i < times; ++i) text += sentence;
  return text;
}

TEST(TextStudy, AModelScoresItsOwnLanguageAndNoOther) {
  const RunFolder folder;
  const auto texts = [](int person) { return std::vector{said_times(person + 1, story_in.at("pt"))}; };
  ASSERT_EQ(run_texts(folder, texts, "pt").status, 0);
  const auto score = [&](const std::string& text) {
    folder.write("new/N1.txt", text);
    const ProgramRun run = run_program({"score", "out/model.inkling", "new"}, folder.path());
    return run.out + run.err;
  };
  EXPECT_THAT(score(story_in.at("es")), HasSubstr("not on text in Spanish"));
  EXPECT_THAT(score(said_times(4, story_in_polish)), HasSubstr("not on text in another language"));
  for (const std::string& text : {story_in.at("pt"), std::string("A casa de que se fala está para alugar.")})
    EXPECT_THAT(score(text), AllOf(HasSubstr("N1,"), Not(HasSubstr("not on text"))));
}

TEST(TextStudy, ATextInAnotherLanguageIsLeftOut) {
  const RunFolder folder;
  const auto texts = [](int person) {
    return std::vector{said_times(person + 2, story_in.at(person == 3 ? "de" : "en"))};
  };
  ASSERT_EQ(run_texts(folder, texts).status, 0);
  EXPECT_THAT(contents(folder.path() / "out/features.csv"), AllOf(HasSubstr("P2,"), Not(HasSubstr("P3,"))));
  EXPECT_THAT(contents(folder.path() / "out/results.json"), HasSubstr("only texts in another language"));
}

TEST(TextStudy, ANoteAmongOtherDataIsNobodysText) {
  const RunFolder folder;
  for (const char* name : {"data/A.csv", "data/B.csv", "data/C.csv"})
    folder.write(name, "key,press_ms,release_ms\na,0,90\nb,200,280\n");
  folder.write("data/notes.txt", "The second laptop was replaced in March.");
  const auto measured = [&] { return run_program({"features", "data"}, folder.path()).out; };
  EXPECT_THAT(measured(), AllOf(HasSubstr("\nA,"), Not(HasSubstr("notes"))));
  std::filesystem::rename(folder.path() / "data/notes.txt", folder.path() / "data/P4_interview.txt");
  EXPECT_THAT(measured(), HasSubstr("\nP4_interview,"));
}

TEST(TextStudy, AModelNeedsTheDictionaryThatItWasTrainedWith) {
  const RunFolder folder;
  run_texts(folder, [](int person) { return std::vector{said_times(person + 1, "We walked. ") + "They ran."}; });
  folder.write("own.toml", R"(
    data.sets = ["categories"]
    protocol = { repeats = 1, inner_folds = 2, permutations = 0 }
    models = [{ name = "linear", steps = "linear" }])");
  folder.write("a.dic", "%\n1\tmotion\n%\nwalk*\t1\n");
  folder.write("b.dic", "%\n1\tmotion\n%\nran\t1\n");
  ASSERT_EQ(
      run_program({"run", ".", "--recipe", "own.toml", "--dictionary", "a.dic", "--out", "out"}, folder.path()).status,
      0);
  const auto score = [&](const std::string& dictionary) {
    return run_program({"score", "out/model.inkling", ".", "--dictionary", dictionary}, folder.path());
  };
  EXPECT_EQ(score("a.dic").status, 0);
  EXPECT_THAT(score("b.dic").err, HasSubstr("Set `dictionary` to that same file"));
  EXPECT_EQ(run_program({"score", "out/model.inkling", "."}, folder.path()).status, 1);
}

TEST(TextStudy, NoSentenceAndNoWordOfFewerThanThreePeopleIsSavedOrReported) {
  const RunFolder folder;
  const ProgramRun run = run_texts(folder, [](int person) {
    std::vector<std::string> texts(4, said_times(person + 1, "We walked beside the harbour wall. "));
    for (std::string& text : texts) {
      if (person == 1) text += said_times(9, "Quillfeather came. ");
      if (person == 1 || person == 3) text += said_times(9, "Zanzibar waited. ");
      if (person == 1 || person == 3 || person == 5) text += "Marmalade helps. ";
    }
    return texts;
  });
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_TRUE(folder.output("model.inkling").find("marmalade") != std::string::npos);
  for (const char* file : {"model.inkling", "report.html", "results.json", "features.csv", "predictions.csv"}) {
    const std::string saved = folder.output(file);
    for (const char* secret : {"uillfeather", "anzibar", "walked beside", "harbour wall"})
      EXPECT_EQ(saved.find(secret), std::string::npos) << secret << " is in " << file;
  }
}

TEST(TextStudy, ReportsLengthAndUnknownWordsByGroupAndWarnsWhenTheyDiffer) {
  const RunFolder folder;
  // The cases write twice as many texts, half as long, so the groups have the same number of words in all.
  const ProgramRun run = run_texts(folder, [](int person) {
    const int sentences = 2 + person / 2;
    return person % 2 == 1 ? std::vector(2, said_times(sentences, "We saw the hosue. "))
                           : std::vector(1, said_times(2 * sentences, "We saw the house. "));
  });
  ASSERT_EQ(run.status, 0) << run.err;
  const Json results = folder.results();
  EXPECT_THAT(results["warnings"].dump(), AllOf(HasSubstr("length of the texts goes with the outcome"),
                                                HasSubstr("unknown to the parser"), Not(HasSubstr("words recorded"))));
  std::map<std::string, std::vector<double>> means;
  for (const Json& row : results["cohort"]["variables"]) {
    for (const Json& group : row["groups"]) means[row["name"]].push_back(group["mean"]);
  }
  EXPECT_THAT(means["words in a text"], ElementsAre(DoubleEq(52), DoubleEq(26)));
  EXPECT_THAT(means["share of unknown words"], ElementsAre(0, 0.25));
}

TEST(TextStudy, Asgari2017RunsEveryModelAndAgainMatchedOnEducation) {
  const RunFolder folder;
  std::string recipe(resource("recipes/asgari2017.toml"));
  constexpr std::string_view repeats = "repeats = 200";
  folder.write("short.toml", recipe.replace(recipe.find(repeats), repeats.size(), "repeats = 1"));
  run_program({"simulate", "--participants", "41", "--kinds", "text", "--out", "study"}, folder.path());
  const ProgramRun run =
      run_program({"run", "study", "--recipe", "short.toml", "--permutations", "0", "--out", "out"}, folder.path());
  ASSERT_EQ(run.status, 0) << run.err;
  const Json results = folder.results();
  EXPECT_EQ(results["recipe"]["model"], "L1 linear SVM");
  EXPECT_EQ(results["models"].size(), 10);
  EXPECT_EQ(results["matched"]["models"].size(), 10);
  EXPECT_EQ(std::ranges::count_if(results["features"], [](const Json& row) { return row["predictor"] == true; }), 68);
}

}  // namespace
}  // namespace inkling
