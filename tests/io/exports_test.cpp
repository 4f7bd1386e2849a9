#include "inkling/io/log_text.hpp"
#include "inkling/io/redcap.hpp"
#include "io/shown.hpp"
#include "io/statistics_file.hpp"
#include "io/zip.hpp"
#include "support/testing.hpp"

namespace inkling {
namespace {

using namespace inkling::testing;
using namespace ::testing;

Table exported(const std::string& name, const std::string& bytes, const TableOptions& options = {}) {
  return read_table(File::in_memory(name, bytes), options);
}

/// x for each cell with a value, and - for each without.
std::string answered(const std::string& csv) {
  const Table table = exported("a.csv", csv);
  std::string marks;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (std::size_t column = 1; column < table.header().size(); ++column)
      marks += table.blank(row, column) ? '-' : 'x';
    marks += ' ';
  }
  return marks;
}

TEST(StatisticsFiles, GiveTheirValuesDatesLabelsAndMissingCodes) {
  // 25 March 2026 is day 24,190 from 1960, and day 161,965 from 14 October 1582.
  const std::map<std::string, std::string> files{
      {"a.sav", statistics_file(readstat_begin_writing_sav, "EDATE10", 161'965 * 86'400.0)},
      {"a.dta", statistics_file(readstat_begin_writing_dta, "%td", 24'190)},
      {"a.sas7bdat", statistics_file(readstat_begin_writing_sas7bdat, "YYMMDD", 24'190)},
      {"a.xpt", statistics_file(readstat_begin_writing_xport, "DATETIME", 24'190 * 86'400.0)}};
  for (const auto& [name, bytes] : files) {
    const Table table = exported(name, bytes);
    EXPECT_EQ(shown(table), "id|dx|score|seen/000|1|0|2026-03-25/001|0|1.5|2026-03-25/002||3|2026-03-25") << name;
    if (name == "a.sav" || name == "a.dta") {
      EXPECT_THAT(table.labels(1), ElementsAre(Pair("0", "Control"), Pair("1", "MCI")));
    }
    EXPECT_TRUE(table.labels(2).empty());
    // NOLINTNEXTLINE(modernize-type-traits): about the compiler's own code for captured bindings
    EXPECT_THAT(error_of([&] { exported(name, bytes.substr(0, 150)); }), HasSubstr("cannot be read")) << name;
  }
}

TEST(OpenDocument, RepeatsAndMergesCellsAndPassesOverCommentsAndHiddenSheets) {
  const std::string content = contents(INKLING_SOURCE "/tests/fuzz/seeds/ods.txt");
  EXPECT_EQ(shown(exported("a.ods", zip_of({{"content.xml", content.substr(content.find('<'))}}))),
            "id|a|b/007|2026-03-25|#N/A/007|1.25|1.25/007|1.25|1.25");
}

TEST(OpenDocument, RefusesRepeatsPastTheLimitBeforeMakingThem) {
  const std::string content = R"(<table><table-row number-rows-repeated="1000000">)"
                              R"(<table-cell number-columns-repeated="1000" value="1"/></table-row></table>)";
  EXPECT_THAT(error_of([&] { exported("a.ods", zip_of({{"content.xml", content}})); }),
              HasSubstr("This workbook passes"));
}

Table old_excel(const std::string& name) {
  return read_table(File::on_disk(INKLING_SOURCE "/tests/io/samples/" + name), {.expected = {"id"}});
}

// The files were written by xlwt, which calculates nothing.
TEST(OldExcel, GivesTextsNumbersDatesAndErrors) {
  EXPECT_EQ(shown(old_excel("people.xls")), "id|age|seen/007|71.5|2026-03-25/José||2026-03-26");
  EXPECT_THAT(shown(old_excel("error.xls")), HasSubstr("#N/A"));
  EXPECT_THAT(shown(old_excel("formula.xls")), HasSubstr("(formula not calculated)"));
}

TEST(OldExcel, JoinsTextsAcrossRecordsRepeatsMergedCellsAndPassesOverHiddenSheets) {
  const Table table = old_excel("long.xls");
  ASSERT_EQ(table.rows(), 3);
  EXPECT_EQ(table.cell(0, 1), std::string(9000, 'a'));
  EXPECT_EQ(table.cell(1, 0), "P1");
  EXPECT_EQ(table.cell(1, 1), fmt::format("{:α>5000}", ""));
  EXPECT_EQ(table.cell(2, 1), "-0.07");
}

TEST(OldExcel, GivesTheValueThatAFormulaWasSavedWith) {
  std::string bytes = contents(INKLING_SOURCE "/tests/io/samples/formula.xls");
  const std::string empty_text("\3\0\0\0\0\0\xFF\xFF", 8);
  const auto stored = std::bit_cast<std::array<char, 8>>(27.5);
  bytes.replace(bytes.find(empty_text), 8, stored.data(), 8);
  EXPECT_THAT(shown(exported("a.xls", bytes, {.expected = {"id"}})), HasSubstr("27.5"));
}

TEST(OldExcel, WorksheetsThatShareTheirRecordsAreCalledDamaged) {
  std::string bytes = contents(INKLING_SOURCE "/tests/io/samples/long.xls");
  // A worksheet's start stands 8 bytes before its name.
  bytes.replace(bytes.find("old") - 8, 4, bytes.substr(bytes.find("people") - 8, 4));
  EXPECT_THAT(error_of([&] { exported("a.xls", bytes); }), HasSubstr("damaged old Excel"));
}

TEST(OldExcel, CutShortIsCalledDamaged) {
  const std::string bytes = contents(INKLING_SOURCE "/tests/io/samples/long.xls");
  for (const std::size_t size : {8, 600, 9000})
    EXPECT_THAT(error_of([&] { exported("a.xls", bytes.substr(0, size)); }), HasSubstr("damaged old Excel")) << size;
}

TEST(Redcap, CodesForNoValueAndTheBoxesOfAnEmptyFormAreMissing) {
  EXPECT_EQ(answered("record_id,moca,dx\n1,NI,NI\n2,24,MCI\n3,NASK,UNK\n"), "-x xx -- ");
  EXPECT_EQ(answered("record_id,age,a_complete,dx___1,dx___2,b_complete\n1,70,2,0,0,0\n2,70,2,0,0,2\n3,70,2,0,1,0\n"),
            "xx--x xxxxx xxxxx ");
  EXPECT_EQ(answered("record_id,dx___1,dx___unk\n1,0,1\n2,0,0\n"), "-x xx ");
}

TEST(Redcap, LetteredAndRepeatedEventsAreVisitsOfTheirOwn) {
  EXPECT_EQ(event_key("follow_up_arm_1b"), "follow_up_b");
  EXPECT_EQ(event_key("Baseline (Arm 1: Drug)"), "baseline");
  const Table table = exported("a.csv",
                               "record_id,event,redcap_repeat_instance\n1,call_arm_1,1\n1,call_arm_1,2\n"
                               "1,call_arm_1,3\n1,call_3_arm_1,\n");
  EXPECT_THAT(visits_in(table, 1), ElementsAre("call_arm_1", "call_2", "call_repeat_3", "call_3_arm_1"));
}

TEST(Qualtrics, ItsFurtherHeaderRowsAreNoData) {
  EXPECT_EQ(shown(exported("a.csv", "id,Q1\nYour number,How often?\n\"{\"\"ImportId\"\":\"\"QID1\"\"}\",{}\np1,3\n")),
            "id|Q1/p1|3");
}

TEST(Dates, MonthsAreKnownInOtherLanguagesAndDayNumbersInAColumnOfDates) {
  for (const char* text : {"25 de marzo de 2026", "25. März 2026", "25-Mrz-26", "25 mars 2026", "25 maart 2026",
                           "25 Μαρτίου 2026", "25 de março de 2026", "25 marca 2026", "46106"}) {
    const auto time = exported("a.csv", fmt::format("id,date\n1,{}\n", text)).timestamps(1, DateOrder::unknown).at(0);
    EXPECT_EQ(time ? format_day(day_of(time->local)) : "", "2026-03-25") << text;
  }
  EXPECT_EQ(format_day(day_of(parse_timestamp("25/03/38")->local)), "1938-03-25");
  EXPECT_FALSE(parse_timestamp("25 apples 2026"));
}

TEST(Text, AStrayByteCostsALogItsLineButAnotherEncodingIsRefused) {
  const Table log = exported("a.csv", "key,ms\na,1\n\xE9,2\nb,3\n", {.log = true});
  EXPECT_EQ(shown(log), "key|ms/a|1/b|3");
  EXPECT_THAT(log.damaged(), SizeIs(1));
  EXPECT_THAT(error_of([] { exported("a.csv", "key,ms\na,1\n\xE9,2\nb,3\n"); }), HasSubstr("--encoding"));
  EXPECT_THAT(error_of([] { read_log_text(File::in_memory("a", "caf\xE9\nok\nth\xE9\n"), ""); }),
              HasSubstr("--encoding"));
}

TEST(Listing, NamesDeflate64) {
  std::string zip = zip_of({{"a.csv", "id\n1\n"}}, "compression=store");
  zip[8] = zip[zip.find("PK\x01\x02") + 10] = 9;
  EXPECT_THAT(error_of([&] { list_archive(File::in_memory("a.zip", zip)).at(0).bytes(); }), HasSubstr("Deflate64"));
}

}  // namespace
}  // namespace inkling
