#include "inkling/io/xml.hpp"

#include "inkling/base/random.hpp"
#include "support/testing.hpp"

namespace inkling {
namespace {

using namespace inkling::testing;
using namespace ::testing;

struct XmlTrace {
  std::string events;
  XmlDamage damage;
};

/// Elements as "(name:v text)", where v is that attribute.
XmlTrace trace_xml(const std::string& xml) {
  std::string events;
  const XmlDamage damage =
      read_xml(File::in_memory("a.xml", xml),
               {[&](const XmlElement& e) { events.append("(").append(e.name).append(":").append(e.attribute("v")); },
                [&](std::string_view text) { events += text; }, [&](std::string_view) { events += ")"; }});
  return {events, damage};
}

TEST(Xml, ReadsNamesAttributesAndText) {
  const XmlTrace trace = trace_xml(
      "<?xml version='1.0'?><!-- <no> --><w:a xmlns:w='urn:w' w:v='1&amp;2'>x&lt;<![CDATA[<y>]]><b/></w:a>\n");
  EXPECT_EQ(trace.events, "(a:1&2x<<y>(b:))");
  EXPECT_THAT(trace.damage, FieldsAre(0, false));
  EXPECT_EQ(trace_xml("<?xml version='1.0' encoding='ISO-8859-1'?><a v='\xE9'/>").events, "(a:é)");
  EXPECT_EQ(trace_xml(std::string("\xFF\xFE<\0a\0/\0>\0", 10)).events, "(a:)");
}

TEST(Xml, ABrokenDoctypeAndControlCharactersAreNoDamage) {
  const XmlTrace trace = trace_xml(
      "<!DOCTYPE a [\n<!ATTLIST r v CDATA #REQUIRED\n<!ELEMENT r EMPTY>\n]>\n<a v='My\vWatch'>&#x8;&#65;</a>");
  EXPECT_EQ(trace.events, "(a:My Watch\u2408A)");
  EXPECT_EQ(trace.damage.skipped, 0);
}

TEST(Xml, DamageCostsOnlyItsElement) {
  for (const std::string bad : {"<r v='1/>", "<r v=1/>", "<r v='1' v='2'/>", "<r v='a&b'/>", "<r v='\xFF'/>",
                                "<r v='1'", "</r>", "<r v=1></r>", "&nope;"}) {
    const XmlTrace trace = trace_xml("<a><r v='0'/>\n" + bad + "<r v='&lt;2'>&amp;</r></a>");
    EXPECT_EQ(trace.events, "(a:(r:0)\n(r:<2&))") << bad;
    EXPECT_THAT(trace.damage, FieldsAre(1, false)) << bad;
  }
  EXPECT_EQ(trace_xml("<a><b><c></b><d/></a>").events, "(a:(b:(c:))(d:))");
}

TEST(Xml, EveryGoodRecordOfALongDamagedFileIsRead) {
  std::string xml = "<a>\n";
  for (int i = 0; i < 150000; ++i) xml += i % 997 == 0 ? "<r v='broken/>\n" : "<r v='&#x8;&amp;'/>\n";
  std::size_t records = 0;
  std::size_t last_line = 0;
  const XmlDamage damage = read_xml(File::in_memory("a.xml", xml + "</a>"), {[&](const XmlElement& element) {
                                      records += element.attribute("v") == "\u2408&" ? 1 : 0;
                                      last_line = element.line;
                                    }});
  EXPECT_EQ(damage.skipped, 151);
  EXPECT_EQ(records, 150000 - 151);
  EXPECT_EQ(last_line, 150001);
}

TEST(Xml, TruncationIsReported) {
  EXPECT_THAT(trace_xml("<a><r v='1'/>").damage, FieldsAre(0, true));
  const XmlTrace trace = trace_xml("<a><r v='1'/><r v='2'");
  EXPECT_EQ(trace.events, "(a:(r:1)");
  EXPECT_TRUE(trace.damage.truncated);
}

TEST(Xml, EntitiesOfTheDoctypeAreNeverLoaded) {
  const Scratch scratch;
  const std::string other = scratch.write("other.txt", "outside").string();
  EXPECT_EQ(trace_xml("<!DOCTYPE a [<!ENTITY e SYSTEM '" + other + "'>]><a>&e;</a>").events, "(a:)");
}

TEST(Xml, OtherFilesAndEndlessNestingAreRefused) {
  EXPECT_THAT(error_of([] { trace_xml("id,age\n"); }), HasSubstr("not XML"));
  std::string deep;
  for (int i = 0; i < 1000; ++i) deep += "<a>";
  EXPECT_THAT(error_of([&] { trace_xml(deep); }), HasSubstr("200 levels"));
}

TEST(Xml, AnyDamageLeavesEndsPairedWithStarts) {
  const std::string_view alphabet = "<>/'&;:!-?#a \xC3";
  Random random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string xml = "<a><w:b v='1'>text&amp;<c/><!-- c --></w:b><d v='&#8;'></d></a>";
    for (int i = 0; i < 4; ++i) xml[3 + random.below(xml.size() - 3)] = alphabet[random.below(alphabet.size())];
    const XmlTrace trace = trace_xml(xml);
    EXPECT_EQ(std::ranges::count(trace.events, '(') > std::ranges::count(trace.events, ')'), trace.damage.truncated)
        << xml;
  }
}

TEST(Xml, InputlogFilesReadWithoutDamage) {
  REQUIRE_PUBLIC_DATA();
  std::size_t logs = 0;
  for (const File& file : list_files(public_data("inputlog"))) {
    if (file.extension() != ".idfx") continue;
    EXPECT_THAT(read_xml(file, {}), FieldsAre(0, false));
    ++logs;
  }
  EXPECT_EQ(logs, 5);
}

}  // namespace
}  // namespace inkling
