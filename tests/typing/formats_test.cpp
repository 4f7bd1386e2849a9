#include <set>

#include "inkling/base/random.hpp"
#include "typing/reading.hpp"

namespace inkling::testing {
namespace {

const std::string tappy_log =
    "TESTUSER01\t170203\t10:15:01.100\tL\t0066,4\tRL\t0210,9\t0120,0\t\r\n"
    "TESTUSER01\t170203\t10:15:01.400\tR\t0093.8\tLR\t0273.4\t0207.0\t\r\n"
    "TESTUSER01\t170203\t10:15:01.400\tR\t0093.8\tLR\t0273.4\t0207.0\t\r\n"
    "TESTUSER01\t170203\t10:15:01.7TESTUSER01\t170203\t10:15:02.000\tL\t0500.0\tRL\t0300.0\t0200.0\t\r\n"
    "TESTTESTUSER01\t170203\t10:15:02.100\tL\t0500.0\tRL\t0300.0\t0200.0\t\r\n"
    "TESTUSER01\t170203\t10:15:02.200\tL\t0500.0\tRL\t0300.0\t020\r\n"
    "TESTUSER01\t170203\t10:15:02.600\tR\t-86399920.0\tLR\t0250.0\t0150.0\t\r\n"
    "TESTUSER01\t170204\t00:00:02.300\tL\t0101.6\tRL\t0289.1\t0195.3\t\r\n";

const std::string neuroqwerty_log =
    "\"Shift_R\",1403795515.8707,0.0511,-1403795515.8196\r\n\"ntilde\",0.1200,1.4200,1.3000\r\n"
    "\"E\",0.1000,1.1000,1.0000\r\n\"mouse_left\",0.1,2.1,2.0\r\n\"a\",0.1,2.5,2\"b\",0.1,3.1,3.0\r\n";

const std::string aalto_log =
    "PARTICIPANT_ID\tTEST_SECTION_ID\tSENTENCE\tUSER_INPUT\tKEYSTROKE_ID\tPRESS_TIME\tRELEASE_TIME\tLETTER\tKEYCODE\n"
    "5\t1\t\"Go on now.\tGo in now\t1\t1473275372000\t1473275372300\tSHIFT\t16\n"
    "5\t1\t\"Go on now.\tGo in now\t2\t1473275372200\t1473275372290\t\t71\n"
    "5\t1\t\"Go on now.\tGo in now\t3\t1473275372400\t1473275372510\to\t79\n"
    "5\t1\t\"Go on\n"
    "5\t2\tYes.\tYes\t4\t1473275373000\t1473275373100\t\"\t222\n";

const std::string biaffect_log = R"({"keylogs": [
  {"timestamp": 1657921501.0, "duration": 0.08, "distanceFromCenter": 10, "value": "alphanum"},
  {"timestamp": 1657921501.3, "duration": 0.1, "distanceFromCenter": 20, "value": "backspace"},
  {"timestamp": 1657921502.0, "value": "suggestion"}, {"value": "alphanum"}]})";

std::string idfx_key(int start, int end, std::string_view key, std::string_view value) {
  return fmt::format(
      R"(<event type="keyboard"><part type="winlog"><startTime>{}</startTime><endTime>{}</endTime><key>{}</key>)"
      "<value>{}</value><keyboardstate><key>VK_LSHIFT</key></keyboardstate></part></event>\n",
      start, end, key, value);
}

std::string idfx_log() {
  return "<log><meta><entry><key>__LogCreationTimeStamp</key><value>1773100800000</value></entry>"
         "<entry><key>__LogRelativeCreationDate</key><value>1000</value></entry></meta>"
         "<session><entry><key>Participant</key><value>07</value></entry></session>"
         R"(<event type="mouse"><part><startTime>0</startTime></part></event>)" +
         idfx_key(3000, 3100, "VK_A", "A") + idfx_key(3200, 3200, "VK_BACK", "&#x8;") +
         idfx_key(3700, 3750, "VK_BACK", "&#x8;") + idfx_key(4000, 4100, "VK_OEM_2", "?") +
         idfx_key(4200, 0, "VK_B", "b") + "</log>";
}

const std::string iprognosis_log = "Press,16144290,Release 16144380,0.575\n\nPress,16144600,Release 16144710,0.5\nPre";

TEST(Tappy, DropsDamageAndTakesLatencyFromItsColumn) {
  const Typed typed(tappy_log, "TESTUSER01_1702.txt");
  EXPECT_DOUBLE_EQ(typed["hold_left_mean"], 84);
  EXPECT_EQ(typed["hold_right_mean"], 93.8);
  EXPECT_DOUBLE_EQ(typed["latency_rl_mean"], 250);
  EXPECT_TRUE(is_missing(typed["hold_right_sd"]));
  EXPECT_EQ(typed.dropped("duplicate"), 1U);
  EXPECT_EQ(typed.dropped("damaged line"), 3U);
  EXPECT_EQ(typed.dropped("hold outside 0 to 5 s"), 1U);
}

TEST(Tappy, ARecordingIsALocalDay) {
  const Typed typed(tappy_log, "renamed.txt", {.timezone = "Asia/Tokyo"});
  ASSERT_EQ(typed.recordings.size(), 2U);
  EXPECT_EQ(typed.recordings[1].origin.participant, "TESTUSER01");
  EXPECT_EQ(format_time(*typed.recordings[1].origin.start), "2017-02-04T00:00:02");
}

TEST(Tappy, ReadsCommasEmptyFilesAndCopies) {
  EXPECT_EQ(Typed("TESTUSER01,170203,10:15:01.100,L,66,RL,210.9,120\n")["hold_mean"], 66);
  const File file = File::in_memory("TESTUSER01_1702.txt", tappy_log);
  EXPECT_EQ(Typed({file, file, File::in_memory("TESTUSER01_1703.txt", "")})["keystrokes"], 3);
  EXPECT_EQ(typing_format(file)->participant_of(file), "TESTUSER01");
}

TEST(Tappy, ReadsALineOfTheUsualWidthAsItReadsAnyOther) {
  const std::string sound = "TESTUSER01\t170203\t10:15:01.100\tL\t0066.4\tRL\t0210.9\t0120.3\t\n";
  const auto reading = [&](const std::string& line) {
    const Typed typed(sound + line, "TESTUSER01_1702.txt");
    std::string all = std::to_string(typed.dropped("damaged line"));
    for (const Keystroke& k : typed.recordings.at(0).as<Typing>().keystrokes) {
      all += fmt::format(" {} {} {} {} {} {}", k.press_ms, k.hold_ms, k.latency_ms, k.flight_ms,
                         static_cast<int>(k.key.hand), static_cast<int>(k.previous_hand));
    }
    return all;
  };
  for (std::size_t at = sound.find("10:15"); at + 2 < sound.size(); ++at) {
    for (const char other : std::string_view("0269:/.-LMRS")) {
      std::string line = "TESTUSER01\t170203\t19:59:58.765\tR\t1234.5\tSR\t0678.9\t0456.7\t";
      line[at] = other;
      EXPECT_EQ(reading(line), reading(line + " ")) << line;
    }
  }
}

TEST(Tappy, GivesNoMeasureThatNeedsEveryKey) {
  const Typed typed(tappy_log, "TESTUSER01_1702.txt");
  for (const char* name : {"typing_pause_share", "burst_length", "backspace_rate", "key_overlap_share"}) {
    EXPECT_TRUE(is_missing(typed[name])) << name;
  }
}

TEST(Neuroqwerty, SortsAndTakesIdAndStartFromTheName) {
  const Typed typed(neuroqwerty_log, "1402930351.011_001_014.csv", {.timezone = "Europe/Madrid"});
  EXPECT_EQ(typed.recordings.at(0).origin.participant, "11");
  EXPECT_EQ(format_time(*typed.recordings[0].origin.start), "2014-06-16T16:52:32");
  EXPECT_EQ(typed["hold_mean"], 110);
  EXPECT_EQ(typed["latency_lr_mean"], 300);
  EXPECT_EQ(typed.dropped("impossible time"), 1U);
  EXPECT_EQ(typed.dropped("damaged line"), 1U);
  for (const std::string& log :
       {neuroqwerty_log, std::string("a;0,11;1,11;1;\n"), std::string(R"(",","0.11","1.11","1")")}) {
    EXPECT_EQ(Typed(log, "a.csv")["hold_mean"], 110) << log;
  }
}

TEST(Aalto, ReadsBareQuotationMarksAndKeyCodes) {
  const Typed typed(aalto_log, "5_keystrokes.txt");
  ASSERT_EQ(typed.recordings.size(), 2U);
  EXPECT_EQ(typed.recordings[0].origin.participant, "5");
  EXPECT_EQ(typed["latency_lr_mean"], 200);
  EXPECT_EQ(typed["sentence_words"], 2);
  EXPECT_EQ(typed["sentence_wrong_words"], 0.5);
  EXPECT_DOUBLE_EQ(typed["sentence_time"], (0.51 + 0.1) / 2);
  EXPECT_EQ(Typed(aalto_log + "5\t3\tNo\tNo\t5\t1473275375.1\t1473275375.2\tN\t78\n").recordings.size(), 2U)
      << "seconds";
  EXPECT_EQ(typed.dropped("damaged line"), 1U);
}

TEST(Biaffect, ReadsTapsAndAssists) {
  const Typed typed(biaffect_log, "keyboardSession.json");
  EXPECT_EQ(typed["hold_mean"], 90);
  EXPECT_EQ(typed["flight_mean"], 220);
  EXPECT_EQ(typed["tap_distance_mean"], 15);
  EXPECT_EQ(typed["suggestion_rate"], 50);
  EXPECT_EQ(typed["autocorrect_rate"], 0);
  EXPECT_TRUE(is_missing(typed["typed_word_length"])) << "it logs no spaces";
  EXPECT_EQ(typed.dropped("damaged record"), 1U);
}

TEST(Inputlog, ReadsControlCharactersRepeatsAndLostReleases) {
  const Typed typed(idfx_log(), "a.idfx");
  EXPECT_EQ(typed.recordings.at(0).origin.participant, "07");
  EXPECT_EQ(format_time(*typed.recordings[0].origin.start), "2026-03-10T00:00:02");
  ASSERT_EQ(typed.keystrokes().size(), 3U);
  EXPECT_EQ(typed.keystrokes()[1].key.category, Category::backspace);
  EXPECT_EQ(typed.keystrokes()[1].hold_ms, 550);
  EXPECT_EQ(typed.keystrokes()[2].key.category, Category::sentence_end);
}

TEST(Iprognosis, ReadsTouchesAndTheIdInTheName) {
  const Typed typed(iprognosis_log, "Data/S01/S01_TEX01.txt");
  EXPECT_EQ(typed.recordings.at(0).origin.participant, "S01");
  EXPECT_EQ(typed.recordings[0].notes.at("touch keyboard"), 1);
  EXPECT_EQ(typed["hold_mean"], 100);
  EXPECT_EQ(typed["flight_mean"], 220);
  EXPECT_EQ(typed.dropped("damaged line"), 1U);
}

TEST(TypingFormats, DamageGivesValidKeystrokesOrADataError) {
  Random random(1);
  constexpr std::string_view bytes = "0919e-.,;\t\n\"<{ LR";
  for (const std::string& log : {tappy_log, neuroqwerty_log, aalto_log, biaffect_log, idfx_log(), iprognosis_log,
                                 press_header + key_rows("a b<c"), event_header + "a,down,0\na,up,90\n,down,99\n"}) {
    const Format* format = typing_format(File::in_memory(log.starts_with("<") ? "a.idfx" : "a.txt", log));
    ASSERT_NE(format, nullptr) << log;
    for (int round = 0; round < 200; ++round) {
      std::string damaged = log;
      for (int i = 0; i < 3; ++i) damaged[random.below(log.size())] = bytes[random.below(bytes.size())];
      Quality quality;
      error_of([&] {
        for (const Recording& recording : format->read(File::in_memory("a.txt", damaged), {}, quality)) {
          for (const Keystroke& k : recording.as<Typing>().keystrokes) {
            EXPECT_FALSE(k.hold_ms <= 0 || k.hold_ms >= 5000 || is_missing(k.press_ms)) << damaged;
          }
        }
      });
    }
  }
}

std::vector<File> public_typing_files(std::string_view folder) {
  std::vector<File> files = list_files(public_data(folder));
  std::erase_if(files, [](const File& file) { return !typing_format(file); });
  return files;
}

TEST(PublicTyping, NeuroqwertyHas85People) {
  REQUIRE_PUBLIC_DATA();
  const Typed typed(public_typing_files("neuroqwerty"));
  std::set<std::string> people;
  for (const Recording& recording : typed.recordings) people.insert(recording.origin.participant);
  EXPECT_EQ(people.size(), 85U);
  EXPECT_EQ(typed.recordings.size(), 116U);
  EXPECT_EQ(typed.dropped("impossible time"), 819U);
}

TEST(PublicTyping, InputlogAndBiaffectAreRead) {
  REQUIRE_PUBLIC_DATA();
  // Counted apart from Inkling: events of keys other than modifiers that end within 5 s of their start.
  const Typed essays(public_typing_files("inputlog"));
  EXPECT_EQ(essays.recordings.size(), 5U);
  EXPECT_NEAR(essays["keystrokes"], 2150 + 1720 + 1607 + 1116 + 1134, 3);
  const Typed session(public_typing_files("biaffect"));
  EXPECT_EQ(session["keystrokes"], 59);
  EXPECT_DOUBLE_EQ(session["suggestion_rate"], 400.0 / 59);
}

}  // namespace
}  // namespace inkling::testing
