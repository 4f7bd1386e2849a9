#include <cmath>
#include <set>

#include "typing/reading.hpp"

namespace inkling::testing {
namespace {

TEST(TypingSets, HaveDistinctNamesAndMeasureNothingAsMissing) {
  std::set<std::string> names;
  for (const FeatureSet& set : typing_modality().sets) {
    const Measurer measurer = set.prepare({});
    const Measures measures = measurer.measure({});
    ASSERT_EQ(measures.values.size(), measurer.features.size()) << set.name;
    for (std::size_t i = 0; i < measures.values.size(); ++i) {
      const Feature& feature = measurer.features[i];
      EXPECT_TRUE(names.insert(feature.name).second) << feature.name;
      EXPECT_TRUE(!feature.predictor || is_missing(measures.values[i])) << feature.name;
    }
  }
  EXPECT_EQ(typing_measurer("adams2017").features.size(), 27U);
  EXPECT_EQ(typing_measurer("sentence").features.size(), 12U);
}

TEST(TimingSet, LeavesOutFlightsOfThreeSeconds) {
  EXPECT_EQ(Typed(press_header + "a,0,100\nb,3100,3200\nc,3250,3350\n")["flight_mean"], 50);
}

TEST(AdamsSet, GroupsByHandAndLeavesOutPausesAndSpaces) {
  const Typed typed(press_header +
                    "a,0,100\nk,800,860\nj,1000,1080\nspace,1200,1500\ns,1400,1520\nd,1650,1790\nl,2451,2521\n"
                    "f,2751,2871\n");
  EXPECT_EQ(typed["hold_left_mean"], 120);
  EXPECT_DOUBLE_EQ(typed["hold_right_sd"], 10);
  EXPECT_EQ(typed["hold_difference"], 50);
  EXPECT_EQ(typed["latency_cross_difference"], 800 - 300);
  EXPECT_EQ(typed["latency_same_difference"], 250 - 200);
}

TEST(KeystrokeSet, GivesQuantilesByGroupWhereThereAreEnough) {
  const Typed typed(press_header + "q,0,50\nw,200,260\ne,400,470\nr,600,680\nt,800,1100\nspace,1000,1090\n");
  EXPECT_EQ(typed["key_hold_median"], 75);
  EXPECT_EQ(typed["key_hold_iqr"], 87.5 - 62.5);
  EXPECT_EQ(typed["key_hold_top"], 70);
  EXPECT_EQ(typed["key_hold_letter"], 70);
  EXPECT_EQ(typed["key_overlap_share"], 0.2);
  EXPECT_TRUE(is_missing(typed["key_hold_space"]));
}

TEST(CompositionSet, MeasuresTheTextThatIsLeft) {
  const Typed typed(press_header + key_rows("It's a teh <<<he elephant. |We ran, 3.5 km? ok"));
  // Its, a, the, elephant; We, ran, 35, km; ok
  EXPECT_DOUBLE_EQ(typed["typed_word_length"], 26.0 / 9);
  EXPECT_DOUBLE_EQ(typed["typed_long_word_share"], 1.0 / 9);
  EXPECT_EQ(typed["typed_sentence_length"], 4);
  EXPECT_DOUBLE_EQ(typed["typed_punctuation_rate"], 5.0 / 9);
  EXPECT_DOUBLE_EQ(typed["typed_words_per_minute"], 9 / (44 * 0.2 + 3) * 60);
  EXPECT_EQ(typed["pause_within_word"], 200);
  EXPECT_EQ(typed["pause_before_word"], 200);
  EXPECT_EQ(typed["pause_before_sentence"], (3200 + 200) / 2);
  EXPECT_DOUBLE_EQ(typed["typing_pause_share"], 1.0 / 44);
  EXPECT_DOUBLE_EQ(typed["typing_pause_time_share"], 3.2 / (44 * 0.2 + 3));
  EXPECT_EQ(typed["burst_length"], 22.5);
}

TEST(CompositionSet, AWordThatCannotBeFollowedHasNoLength) {
  const Typed typed(press_header + key_rows("to be") + "Left,1000,1090\n" + key_rows("x a", 1200) +
                    "suggestion,1800,\n" + key_rows("four", 2000));
  EXPECT_EQ(typed["typed_word_length"], 3);
}

TEST(PrecisionSet, CountsCorrections) {
  const Typed typed(press_header + key_rows("abc|<<<de<f"));
  EXPECT_EQ(typed["backspace_rate"], 40);
  EXPECT_EQ(typed["correction_rate"], 20);
  EXPECT_EQ(typed["correction_length"], 2);
  EXPECT_EQ(typed["correction_delay"], 1700);
  EXPECT_EQ(typed["correction_recovery"], 200);
}

TEST(PrecisionSet, WhatTheLoggerCannotShowIsMissing) {
  const Typed named(press_header + key_rows("abc"));
  EXPECT_EQ(named["backspace_rate"], 0);
  EXPECT_TRUE(is_missing(named["autocorrect_rate"]));
  EXPECT_TRUE(is_missing(named["tap_distance_mean"]));
  EXPECT_TRUE(is_missing(Typed(press_header + "Unidentified,0,90\n")["backspace_rate"]));
}

TEST(SentenceSet, AveragesDaysThenPartsOfTheWeek) {
  const std::string log =
      "key,press_ms,release_ms,date,prompt,typed\n"
      "a,0,100,2026-03-10,The cat sat down.,\na,1900,2000,2026-03-10,The cat sat down.,the cat sat down\n"
      "a,5000,5100,2026-03-10,\"Go, go on\",go\na,8900,9000,2026-03-10,,\n"
      "a,0,100,2026-03-13,It’s a big red bus,it's big red buss\na,7900,8000,2026-03-13,,\n";
  const Typed usual(log);
  EXPECT_EQ(usual["sentence_words"], (2.5 + 4) / 2);
  EXPECT_EQ(usual["sentence_time"], (3.0 + 8) / 2);
  EXPECT_TRUE(is_missing(usual["sentence_time_weekend"]));
  const Typed friday(log, "keys.csv", {.options = Settings(Json{{"weekend", Json::array({"Friday", "Saturday"})}})});
  EXPECT_EQ(friday["sentence_wrong_words_weekday"], 1);
  EXPECT_EQ(friday["sentence_wrong_words_weekend"], 2);
  EXPECT_EQ(friday["sentence_time_per_word_weekday"], (0.5 + 4) / 2);
}

TEST(SentenceSet, NeedsNoDateOrPromptForWordsAndTime) {
  const Typed typed("key,press_ms,release_ms,typed\n" + key_rows("ab", 0, ",one two"));
  EXPECT_EQ(typed["sentence_words"], 2);
  EXPECT_TRUE(is_missing(typed["sentence_words_weekday"]));
  EXPECT_TRUE(is_missing(typed["sentence_wrong_words"]));
}

Sequences windows_of(const std::string& log) {
  return typing_measurer("windows").measure(Typed(log).recordings).sequences;
}

TEST(WindowsSet, CutsAndPadsSessionsOfMoreThan40Presses) {
  EXPECT_TRUE(windows_of(press_header + key_rows(std::string(40, 'a'))).windows.empty());
  EXPECT_EQ(windows_of(press_header + key_rows(std::string(240, 'a'))).windows.size(), 2U);
  const Sequences cut = windows_of(press_header + key_rows(std::string(120, 'a') + "|" + std::string(21, 'b')));
  ASSERT_EQ(cut.windows.size(), 2U);
  const Eigen::MatrixXf& last = cut.windows[1];
  ASSERT_EQ(last.rows(), 2);
  ASSERT_EQ(last.cols(), 100);
  EXPECT_FLOAT_EQ(last(0, 0), 0.081F);
  EXPECT_FLOAT_EQ(last(1, 0), 0.120F);
  EXPECT_GT(last(0, 39), 0);
  EXPECT_EQ(last(0, 40), 0) << "the key after the pause is left out";
}

TEST(WindowsSet, FingerprintsDependOnTimingsAlone) {
  const auto prints = windows_of(press_header + key_rows(std::string(60, 'a'))).fingerprints;
  ASSERT_EQ(prints.size(), 1U);
  const std::string moved = "key,press_ms,release_ms,participant\n" + key_rows(std::string(60, 'k'), tuesday_ms, ",P9");
  EXPECT_EQ(windows_of(moved).fingerprints, prints);
  EXPECT_NE(windows_of(press_header + key_rows("a|" + std::string(59, 'a'))).fingerprints, prints);
}

}  // namespace
}  // namespace inkling::testing
