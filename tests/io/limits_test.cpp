#include "inkling/io/cbor.hpp"
#include "inkling/io/json.hpp"
#include "inkling/io/table.hpp"
#include "inkling/io/toml.hpp"
#include "inkling/io/xml.hpp"
#include "io/zip.hpp"
#include "support/testing.hpp"

namespace inkling {
namespace {

using namespace inkling::testing;
using namespace ::testing;

std::string many(std::string_view piece, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += piece;
  return text;
}

/// Claims its size, and never ends.
File endless(const std::string& start, std::uint64_t size) {
  return {"big.csv", size, [start]() -> File::Stream {
            return [rest = start](std::span<char> buffer) mutable {
              std::ranges::fill(buffer, 'a');
              std::exchange(rest, "").copy(buffer.data(), buffer.size());
              return buffer.size();
            };
          }};
}

TEST(Limits, ALongLineOrAHugeFileIsRefusedBeforeItIsHeld) {
  EXPECT_THAT(error_of([] { read_table(endless("id\r\n1\r\n", 1'900'000'000)); }),
              HasSubstr("big.csv, line 3: This line passes the limit of 16 MB"));
  EXPECT_THAT(error_of([] { read_table(endless("", 2'000'000'001)); }), HasSubstr("limit of 2 GB"));
  EXPECT_THAT(error_of([] { read_json(endless("", 256'000'001)); }), HasSubstr("limit of 256 MB"));
}

TEST(Limits, LinesUpToTheLimitAndLongerJsonAreRead) {
  std::string line;
  line.resize(16'000'000, 'a');
  EXPECT_EQ(File::in_memory("a.txt", "x\n" + line + "\nx").text().size(), line.size() + 4);
  EXPECT_EQ(read_json(File::in_memory("a.json", "[\"" + line + "\"]"))[0], line);
}

TEST(Limits, AnObjectOrTableHasAtMost10000Keys) {
  EXPECT_THAT(error_of([] { parse_json("{" + many("\"a\":1,", 10'001), {"a.json"}); }), HasSubstr("10,000 keys"));
  EXPECT_EQ(parse_json("[" + many("{\"a\":\":\"},", 10'001) + "0]", {}).size(), 10'002);
  std::string toml;
  for (int i = 0; i <= 10'000; ++i) toml += "k" + std::to_string(i) + "=1\n";
  EXPECT_THAT(error_of([&] { parse_toml(toml, "a.toml"); }), HasSubstr("10,000 keys"));
  EXPECT_THAT(error_of([] { parse_cbor("\xB9\x27\x11"); }), HasSubstr("10,000 keys"));
}

TEST(Limits, TomlNestsSoFar) {
  const auto refusal = [](const std::string& text) { return error_of([&] { parse_toml(text, "a.toml"); }); };
  EXPECT_THAT(refusal("x = 1\n" + many("a.", 200'000) + "a = 1"), HasSubstr("line 2: this key passes the limit"));
  EXPECT_THAT(refusal("x = '''a''''\n[" + many("'=,'.", 100'000) + "a]"), HasSubstr("20 dotted parts"));
  EXPECT_THAT(refusal("a = " + many("[", 201) + many("]", 201)), HasSubstr("limit of 200 levels"));
  EXPECT_THAT(refusal("a = " + many("[", 100'000)), HasSubstr("nested"));
  EXPECT_THAT(refusal(many("#\n", 500'001)), HasSubstr("limit of 1 MB"));
  const std::string dots = many(".", 50);
  EXPECT_EQ(
      refusal("# " + dots + "\na = \"\\\"" + dots + "\"\nb = '''\n'" + dots + "'''\nc = [" + many("0.5,", 50) + "]"),
      "(no error)");
}

TEST(Limits, CborNestsAsFarAsJson) {
  EXPECT_EQ(parse_cbor(many("\x81", 200) + "\x01").dump(), many("[", 200) + "1" + many("]", 200));
  EXPECT_THAT(error_of([] { parse_cbor(many("\x81", 1'000'000)); }), HasSubstr("limit of 200 levels"));
  EXPECT_THAT(error_of([] { parse_cbor(many("\x7F", 1'000'000)); }), HasSubstr("without a length"));
  EXPECT_THAT(error_of([] { parse_cbor("\x9B" + many("\xFF", 8)); }), HasSubstr("cut short"));
}

TEST(Limits, XmlThatIsAllDamageIsRefused) {
  const std::string xml = "<" + many("a", 40'000) + ">" + many("<b <b ", 1000);
  EXPECT_THAT(error_of([&] { read_xml(File::in_memory("a.xml", xml), {}); }), HasSubstr("50,000 damaged places"));
}

TEST(Limits, ASmallWorkbookCannotStandForAHugeTable) {
  const File file = workbook_of("<row>" + many("<c t='s'><v>0</v></c>", 2000) + "</row>",
                                "<si><t>" + many("a", 60'000) + "</t></si>");
  EXPECT_THAT(error_of([&] { read_table(file); }), HasSubstr("100 MB of text"));
}

}  // namespace
}  // namespace inkling
