// What must make no difference to a result, on seeded simulated studies.
#include <algorithm>
#include <regex>
#include <sstream>

#include "cli/run_fixtures.hpp"
#include "inkling/simulate/simulate.hpp"

namespace inkling::testing {
namespace {

using StudyFiles = std::vector<OutputFile>;

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::string with_rows_shuffled(const std::string& csv, Random random) {
  const std::vector<std::string> lines = lines_of(csv);
  std::vector<std::string> rows(lines.begin() + 1, lines.end());
  random.shuffle(rows);
  std::string text = lines.front() + "\n";
  for (const std::string& row : rows) text += row + "\n";
  return text;
}

class Invariance : public ::testing::TestWithParam<std::uint64_t> {
 protected:
  static StudyFiles study() { return simulate_study({.participants = 12, .days = 7, .seed = GetParam()}); }

  struct Outputs {
    Json results;
    std::string features;
    std::string model;
  };

  /// The `default` recipe, without the hash, which follows the input's bytes.
  static Outputs outputs_of(const StudyFiles& files, const std::string& threads = "2") {
    const RunFolder folder;
    for (const OutputFile& file : files) folder.write("study/" + file.name, file.bytes);
    const ProgramRun run =
        run_program({"run", "study", "--out", "out", "--permutations", "3", "--threads", threads}, folder.path());
    EXPECT_EQ(run.status, 0) << run.err;
    Json results = folder.results();
    results.erase("input_hash");
    return {results, folder.output("features.csv"), folder.output("model.inkling")};
  }

  static StudyFiles renamed(StudyFiles files, const std::function<std::string(int)>& name_of) {
    for (int person = 1; person <= 12; ++person) {
      const std::regex id(fmt::format("P{:03}", person));
      for (OutputFile& file : files) {
        if (file.name == "participants.csv") file.bytes = std::regex_replace(file.bytes, id, name_of(person));
        file.name = std::regex_replace(file.name, id, name_of(person));
      }
    }
    return files;
  }
};

TEST_P(Invariance, ToTheOrderOfRowsAndFilesAndToThreads) {
  const Random random(GetParam());
  StudyFiles shuffled = study();
  for (OutputFile& file : shuffled) {
    if (file.name.ends_with(".csv")) file.bytes = with_rows_shuffled(file.bytes, random.fork(file.name));
  }
  random.fork("files").shuffle(shuffled);
  const Outputs expected = outputs_of(study(), "1");
  const Outputs found = outputs_of(shuffled, "3");
  EXPECT_EQ(Json::diff(expected.results, found.results), Json::array());
  EXPECT_EQ(expected.features, found.features);
  EXPECT_TRUE(expected.model == found.model);
}

TEST_P(Invariance, ToParticipantsNames) {
  const Outputs expected = outputs_of(study());
  const Outputs in_order = outputs_of(renamed(study(), [](int person) { return fmt::format("Zoë {}", 100 + person); }));
  EXPECT_EQ(Json::diff(expected.results, in_order.results), Json::array());
  EXPECT_TRUE(expected.model == in_order.model);

  // People are dealt into folds in the order of their ids, so another order is like another seed.
  const Outputs reversed = outputs_of(renamed(study(), [](int person) { return fmt::format("Q{}", 200 - person); }));
  const auto measures = [](const Outputs& outputs) {
    std::vector<std::string> rows = lines_of(outputs.features);
    for (std::string& row : rows) row.erase(0, row.find(','));
    return rows;
  };
  EXPECT_THAT(measures(reversed), ::testing::UnorderedElementsAreArray(measures(expected)));
}

TEST_P(Invariance, ToTheOrderOfAPlainTablesRows) {
  const RunFolder folder;
  const std::string csv = table_csv({.people = 20, .rows_each = 4, .effect = 1}, GetParam());
  folder.run_table(csv, {"--recipe", "default", "--permutations", "3"});
  const Json expected = folder.results();
  folder.run_table(with_rows_shuffled(csv, Random(GetParam())), {"--recipe", "default", "--permutations", "3"});
  EXPECT_EQ(Json::diff(expected, folder.results()), Json::array());
}

INSTANTIATE_TEST_SUITE_P(Seeds, Invariance, ::testing::Values(1, 2));

}  // namespace
}  // namespace inkling::testing
