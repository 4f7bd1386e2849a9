#include "inkling/io/download.hpp"

#include <future>
#include <thread>

#include <httplib.h>

#include "support/testing.hpp"

namespace inkling {
namespace {

using namespace inkling::testing;
using namespace ::testing;

struct ByteCount : Progress {
  std::size_t total = 0;
  std::size_t done = 0;

  void begin(std::string_view, std::size_t units) override { total = units; }
  void advance(std::size_t units) override { done += units; }
};

class Download : public Test {
 protected:
  void SetUp() override {
    using httplib::Request;
    using httplib::Response;
    server_.Get("/data", [&](const Request&, Response& response) { response.set_content(body_, "application/zip"); });
    server_.Get("/moved", [](const Request&, Response& response) { response.set_redirect("/data"); });
    server_.Get("/local",
                [&](const Request&, Response& response) { response.set_redirect("file://" + target_.string()); });
    server_.Get("/stall", [&](const Request&, Response&) { finished_.get_future().wait(); });
    server_.Get("/cut", [](const Request&, Response& response) {
      response.set_content_provider(100, "application/zip",
                                    [](std::size_t offset, std::size_t, httplib::DataSink& sink) {
                                      return offset == 0 && sink.write("part", 4);
                                    });
    });
    address_ = "http://127.0.0.1:" + std::to_string(server_.bind_to_any_port("127.0.0.1"));
    thread_ = std::thread([&] { server_.listen_after_bind(); });
    server_.wait_until_ready();
  }

  void TearDown() override {
    finished_.set_value();
    server_.stop();
    thread_.join();
  }

  std::string fetch(const std::string& path, std::chrono::milliseconds patience = std::chrono::seconds(60)) {
    return error_of([&] { download(address_ + path, target_, progress_, patience); });
  }

  Scratch scratch_;
  std::filesystem::path target_ = scratch_.path() / "data.zip";
  std::string body_ = std::string(200000, 'x');
  ByteCount progress_;

 private:
  httplib::Server server_;
  std::string address_;
  std::promise<void> finished_;
  std::thread thread_;
};

TEST_F(Download, FollowsRedirectsAndReportsProgress) {
  EXPECT_EQ(fetch("/moved"), "(no error)");
  EXPECT_EQ(contents(target_), body_);
  EXPECT_EQ(progress_.total, body_.size());
  EXPECT_EQ(progress_.done, body_.size());
}

TEST_F(Download, AFailureNamesItsCauseAndLeavesNoFile) {
  EXPECT_THAT(fetch("/gone"), HasSubstr("the server answered 404"));
  EXPECT_THAT(fetch("/cut"), HasSubstr("The download failed"));
  EXPECT_THAT(fetch("/local"), HasSubstr("only http and https"));
  EXPECT_THAT(fetch("/stall", std::chrono::milliseconds(50)), HasSubstr("stopped sending"));
  EXPECT_TRUE(std::filesystem::is_empty(scratch_.path()));
}

}  // namespace
}  // namespace inkling
