#include <fmt/format.h>

#include "inkling/base/missing.hpp"
#include "inkling/io/toml.hpp"
#include "inkling/scales/modality.hpp"
#include "inkling/scales/subdomains.hpp"
#include "support/testing.hpp"

namespace inkling::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsNan;

const std::string moca =
    "id,moca_visuospatial,moca_naming,moca_attention,moca_language,moca_abstraction,moca_memory,moca_orientation";

std::vector<Recording> read_scales(const std::string& csv, const Source& source = {}) {
  Quality quality;
  return scales_modality().formats[0].read(File::in_memory("scales.csv", csv), source, quality);
}

Scores first_scores(const std::string& csv, const Source& source = {}) {
  return with_totals(load_scales(source.options["scales"], source.folder),
                     read_scales(csv, source).at(0).as<ScaleRecord>().stated, {});
}

std::string scales_error(const std::string& csv) {
  return error_of([&] { read_scales(csv); });
}

std::map<std::string, double> subdomains_of(const Recording& recording, const Source& source = {}) {
  const Measurer measurer = scales_modality().sets[0].prepare(source);
  const std::vector<double> values = measurer.measure({&recording, 1}).values;
  std::map<std::string, double> named;
  for (std::size_t i = 0; i < values.size(); ++i) named[measurer.features.at(i).name] = values[i];
  return named;
}

TEST(Scales, HaveTheirPublishedMaxima) {
  const ScaleBook book = load_scales();
  const std::map<std::string, double> maxima{{"moca", 30},  {"drs2", 144}, {"fab", 18},
                                             {"adlq", 100}, {"mmse", 30},  {"smmse", 30}};
  for (const auto& [id, max] : maxima) EXPECT_EQ(book.find(id)->max, max) << id;
}

TEST(Scales, BandTheMmseWithTwentyOneAsMild) {
  const ScaleBook book = load_scales();
  const std::map<double, std::string> bands{{0, "severe"}, {9, "severe"}, {10, "moderate"}, {20, "moderate"},
                                            {21, "mild"},  {24, "mild"},  {25, "normal"},   {30, "normal"}};
  for (const char* id : {"mmse", "smmse"}) {
    const Scale& scale = *std::ranges::find(book.scales, id, &Scale::id);
    for (const auto& [score, band] : bands) EXPECT_EQ(scale.band_of(score)->name, band);
    EXPECT_EQ(scale.band_of(missing), nullptr);
  }
}

TEST(Scores, OutOfRangeNameTheColumnTheValueAndTheLine) {
  for (const std::string value : {"99", "-1", "6.5", "refused"}) {
    EXPECT_THAT(
        scales_error("id,MoCA Attention\np1,6\np2," + value + "\n"),
        AllOf(HasSubstr("scales.csv, line 3"), HasSubstr("MoCA Attention"), HasSubstr(value), HasSubstr("0 to 6")));
  }
  EXPECT_THAT(scales_error("id,MMSE\np1,31\n"), HasSubstr("0 to 30"));
}

TEST(Scores, SkipDeclaredCodesForNoValue) {
  for (const char* codes : {"missing = [99, 'ND']", "missing = { moca_naming = [99], moca_memory = 'nd' }"}) {
    const Scores scores = first_scores("id,moca_naming,moca_memory,moca_attention\np1,99.0,nd,4\n",
                                       {.options = parse_toml(codes, "study.toml")});
    EXPECT_EQ(scores, (Scores{{"moca_attention", 4}}));
  }
}

TEST(Scores, HaveATotalOnlyWhenAllItemsAreThere) {
  EXPECT_EQ(score_of(first_scores(moca + "\np1,4,3,3,2,2,1,6\n"), "moca_total"), 21);
  EXPECT_THAT(score_of(first_scores(moca + "\np1,4,3,,2,2,1,6\n"), "moca_total"), IsNan());
  EXPECT_THAT(score_of(first_scores("id,adlq_self_care\np1,50\n"), "adlq_total"), IsNan());
}

TEST(Scores, AllowAStatedTotalOnlyThePointsForEducation) {
  const auto with_total = [](int total) { return fmt::format("{},moca_total\np1,4,3,3,2,2,1,6,{}\n", moca, total); };
  EXPECT_EQ(score_of(first_scores(with_total(22)), "moca_total"), 22);
  for (const int total : {20, 24}) {
    EXPECT_THAT(scales_error(with_total(total)), AllOf(HasSubstr("line 2"), HasSubstr("add up to 21")));
  }
  EXPECT_THAT(scales_error("id,fab_fluency,fab_total\np1,0,16\n"), HasSubstr("0 to 15"));
}

TEST(ScaleTable, MergesTheRowsOfAVisitButRefusesTwoScores) {
  const auto visits = read_scales("id,visit,moca_naming,fab_fluency\np1,a,3,\np1,a,,2\np1,b,1,\n");
  ASSERT_EQ(visits.size(), 2);
  EXPECT_EQ(visits[0].as<ScaleRecord>().stated, (Scores{{"moca_naming", 3}, {"fab_fluency", 2}}));
  EXPECT_EQ(visits[1].origin.visit, "b");
  EXPECT_THAT(scales_error("id,moca_naming\np1,3\np1,2\n"), AllOf(HasSubstr("line 3"), HasSubstr("`visit`")));
}

TEST(ScaleTable, PointsOutAMisspeltItem) {
  EXPECT_THAT(scales_error("id,moca_naming,drs2_conceptualisation\np1,3,30\n"), HasSubstr("'drs2_conceptualization'"));
  EXPECT_EQ(first_scores("id,moca_naming,moca_naming_2,moca_date\np1,3,7,x\n").size(), 1);
}

TEST(ScaleTable, ReadsMappedColumns) {
  const auto people =
      read_scales("Code,Recall\np1,4\n", {.columns = {{"participant", "Code"}, {"moca_memory", "Recall"}}});
  EXPECT_EQ(people.at(0).origin.participant, "p1");
  EXPECT_EQ(people.at(0).as<ScaleRecord>().stated, (Scores{{"moca_memory", 4}}));
}

TEST(Subdomains, AverageTheItemsThatAreThereAndTurnTheAdlqRound) {
  auto scores = subdomains_of(read_scales(moca + ",adlq_self_care\np1,4,3,3,2,2,1,6,30\n").at(0));
  EXPECT_EQ(scores.size(), 9);
  EXPECT_DOUBLE_EQ(scores["verbal_memory"], (3.0 / 6 + 4.0 / 5) / 2);
  EXPECT_DOUBLE_EQ(scores["nonverbal_memory"], (3.0 / 6 + 4.0 / 5 + 0) / 3);
  EXPECT_DOUBLE_EQ(scores["language"], (0 + 1.0 / 3) / 2);
  EXPECT_DOUBLE_EQ(scores["executive"], (0.3 + 1.0 / 5 + 1.0 / 3 + 0) / 4);
  EXPECT_DOUBLE_EQ(scores["mental_tracking"], 0.5);
  EXPECT_DOUBLE_EQ(scores["visuospatial"], 0.1);
  EXPECT_THAT(scores["visual_motor"], IsNan());
}

/// Ten people in two groups of five, of whom those at `lacking` have no fluency score.
Subdomain language_for(const std::vector<int>& lacking) {
  std::vector<Assessment> cohort;
  cohort.reserve(11);
  for (int i = 0; i < 10; ++i) {
    cohort.push_back({std::to_string(i), i < 5 ? "MCI" : "control", {{"moca_naming", 3}, {"fab_fluency", 0}}});
  }
  for (const int i : lacking) cohort[i].scores.erase("fab_fluency");
  cohort.push_back({"never assessed", "MCI"});
  const std::vector<Subdomain> counted = counted_subdomains(load_scales(), cohort);
  return *std::ranges::find(counted, "language", &Subdomain::name);
}

TEST(Subdomains, CountAnItemThatFourFifthsOfEveryGroupHave) {
  const Subdomain language = language_for({0, 5});
  EXPECT_EQ(subdomain_score(language, {{"moca_naming", 3}, {"fab_fluency", 0}}), 0.5);
  EXPECT_THAT(subdomain_score(language, {{"moca_naming", 3}}), IsNan());
}

TEST(Subdomains, DropAnItemThatOneGroupLacksForEveryone) {
  EXPECT_THAT(language_for({0, 1}).items, ElementsAre(Field(&ScaleItem::name, "moca_naming")));
}

class OwnScales : public ::testing::Test {
 protected:
  Source source_with(std::string_view toml) const {
    scratch_.write("own.toml", toml);
    return {.folder = scratch_.path(), .options = Settings().with("scales", "own.toml")};
  }
  std::string error_with(std::string_view toml) const {
    return error_of([&] { read_scales("id,mmse\np1,20\n", source_with(toml)); });
  }

 private:
  Scratch scratch_;
};

TEST_F(OwnScales, AddToAndReplaceTheBuiltInOnes) {
  const Source source = source_with(R"(
[scales.mood]
higher_is_worse = true
items = { mood_low = 4, mood_sleep = { min = 1, max = 5 } }
[subdomains]
affect = ["mood_low", "mood_sleep"]
language = ["moca_naming", "mood_total"]
perception = []
)");
  const std::string csv = "id,mood_low,mood_sleep,moca_naming\np1,1,4,3\n";
  EXPECT_EQ(score_of(first_scores(csv, source), "mood_total"), 5);
  auto scores = subdomains_of(read_scales(csv, source).at(0), source);
  EXPECT_EQ(scores["affect"], (0.25 + 0.75) / 2);
  EXPECT_EQ(scores["language"], (0 + 0.5) / 2);
  EXPECT_FALSE(scores.contains("perception"));
}

TEST_F(OwnScales, ExplainTheirMistakes) {
  EXPECT_THAT(error_with("[subdomains]\nmemory = ['moca_memry']"),
              AllOf(HasSubstr("own.toml, line 2"), HasSubstr("'moca_memory'")));
  EXPECT_THAT(error_with("[scales.a]\nitems = { a_1 = 0 }"), HasSubstr("above its minimum"));
  EXPECT_THAT(error_with("[scales.a]\nitems = { moca_memory = 3 }"), HasSubstr("already"));
  EXPECT_THAT(error_with("[scales.a]\ntotal = 9\nbands = { high = 5 }"), HasSubstr("start at 0"));
}

}  // namespace
}  // namespace inkling::testing
