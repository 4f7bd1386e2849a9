#include <thread>

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "io/zip.hpp"
#include "study/study_folder.hpp"
#include "support/program.hpp"

namespace inkling {
namespace {

using namespace inkling::testing;
using namespace ::testing;

/// Answers every request on the loopback interface with one body.
class LoopbackMirror {
 public:
  explicit LoopbackMirror(const std::string& body) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    EXPECT_EQ(bind(socket_, reinterpret_cast<sockaddr*>(&address), size), 0);
    EXPECT_EQ(listen(socket_, 4), 0);
    getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size);
    url_ = fmt::format("http://127.0.0.1:{}", ntohs(address.sin_port));
    const std::string reply = fmt::format("HTTP/1.0 200 OK\r\nContent-Length: {}\r\n\r\n{}", body.size(), body);
    thread_ = std::thread([this, reply] {
      for (int client = accept(socket_, nullptr, nullptr); client >= 0; client = accept(socket_, nullptr, nullptr)) {
        std::array<char, 4096> request{};
        if (recv(client, request.data(), request.size(), 0) > 0) send(client, reply.data(), reply.size(), 0);
        close(client);
      }
    });
  }
  LoopbackMirror(const LoopbackMirror&) = delete;
  LoopbackMirror& operator=(const LoopbackMirror&) = delete;
  ~LoopbackMirror() {
    shutdown(socket_, SHUT_RDWR);
    thread_.join();
    close(socket_);
  }

  const std::string& url() const { return url_; }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
  std::string url_;
  std::thread thread_;
};

class Commands : public StudyFolder {
 protected:
  ProgramRun call(const std::vector<std::string>& arguments) const { return run_program(arguments, folder.path()); }

  void expect_failure(const std::vector<std::string>& arguments, int status, const std::string& words) const {
    const ProgramRun run = call(arguments);
    EXPECT_EQ(run.status, status) << run.err;
    EXPECT_THAT(run.err, HasSubstr(words));
    EXPECT_EQ(run.out, "");
  }
};

TEST_F(Commands, HelpVersionAndListsGoToStandardOutput) {
  EXPECT_EQ(call({"--version"}).out, "inkling " INKLING_VERSION "\n");
  EXPECT_THAT(call({"--help"}).out, mentions("features", "check", "init"));
  EXPECT_THAT(call({"features", "--help"}).out, mentions("--set", "--include"));
  EXPECT_THAT(call({"list", "features"}).out, mentions("timing (typing)", "hold_mean (ms)"));
  EXPECT_THAT(call({"list", "formats"}).out, mentions("tappy", "neuroqwerty"));
}

TEST_F(Commands, ABadCallGivesStatus2AndBadDataStatus1) {
  logs({"P1"});
  folder.write("empty.csv", "");
  expect_failure({}, 2, "name a command");
  expect_failure({"featurs"}, 2, "Did you mean 'features'?");
  expect_failure({"features"}, 2, "INPUT");
  expect_failure({"features", "keys", "--sets", "timing"}, 2, "Did you mean '--set'?");
  expect_failure({"features", "keys", "--set", "timeing"}, 2, "Did you mean 'timing'?");
  expect_failure({"features", "keys", "--by", "year"}, 2, "--by");
  expect_failure({"features", "keys", "--threads", "many"}, 2, "--threads");
  expect_failure({"features", "nowhere.csv"}, 1, "nowhere.csv");
  expect_failure({"features", "empty.csv"}, 1, "the file is empty");
  expect_failure({"features", "keys", "--by", "day"}, 1, "without a date");
}

TEST_F(Commands, FeaturesAreSortedCsvWhateverTheOrderOfInputs) {
  logs({"b", "=a"}, 2, 80);
  const ProgramRun run = call({"features", "--set", "timing,adams2017", "keys/b.csv", "keys/=a.csv", "keys/b.csv"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, ContainsRegex("^participant,keystrokes,hold_mean,.*\n'=a,2,80,.*\nb,2,80,"));
  EXPECT_EQ(call({"features", "keys", "--set", "timing", "--set", "adams2017", "--threads", "1"}).out, run.out);
}

TEST_F(Commands, AFailedWriteIsAnError) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "this system has no /dev/full";
  const ProgramRun run = run_program({"list", "formats"}, ".", "/dev/full");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("cannot write to standard output"));
}

TEST_F(Commands, InitThenCheckDescribeAFolder) {
  sheet("id,group\nP1,PD\nP2,control\nP3,PD\n");
  logs({"P1", "P2"});
  EXPECT_THAT(call({"init", "."}).out, mentions("sheet.csv", "keys/{participant}.csv"));
  const ProgramRun run = call({"check", "study.toml"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, mentions("3 in the sheet, 2 with data, 2 included", "1 person: no typing data\n    P3"));
  EXPECT_EQ(call({"check", ".", "--include", "group == 'PD'"}).status, 1);
}

TEST_F(Commands, CheckNamesTheEntryThatLacksASpeakerAndCountsSpokenTexts) {
  folder.write("P1.vtt",
               "WEBVTT\n\n00:00.000 --> 00:02.000\n<v Ann>How are you?\n\n00:02.000 --> 00:04.000\n<v Bob>Well.\n");
  const std::string entry = "[[data]]\nkind = 'text'\nfiles = '{participant}.vtt'\n";
  folder.write("study.toml", entry);
  EXPECT_THAT(call({"check", "."}).err, mentions("several speakers", "kind = \"text\"", "study.toml, line 2"));
  folder.write("study.toml", entry + "speaker = 'Bob'");
  EXPECT_THAT(call({"check", "."}).out, mentions("spoken: 1 of 1 recording"));
}

TEST_F(Commands, DownloadGivesAFolderThatOpensAsTheSet) {
  const LoopbackMirror mirror(
      zip_of({{"MIT-CS1PD/GT_DataPD_MIT-CS1PD.csv", "pID,gt,file_1\n11,True,x\n"},
              {"MIT-CS1PD/data_MIT-CS1PD/1400000000.011_001_014.csv", "\"a\",0.25,1.25,1.0\n"}}));
  const ProgramRun run = call({"download", "neuroqwerty", "--out", "nq", "--from", mirror.url()});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("Giancardo"));
  EXPECT_THAT(call({"features", "nq"}).out, HasSubstr("\n11,1,250,"));
}

TEST_F(Commands, DownloadKeepsNothingThatIsNotTheData) {
  const LoopbackMirror mirror("<html>Please sign in</html>");
  expect_failure({"download", "tappy", "--out", "t", "--from", mirror.url()}, 1, "did not give the data");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path() / "t"));
  expect_failure({"download", "tapy", "--out", "t", "--from", mirror.url()}, 2, "Did you mean 'tappy'?");
}

}  // namespace
}  // namespace inkling
