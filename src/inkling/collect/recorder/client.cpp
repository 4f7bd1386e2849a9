#include "inkling/collect/recorder/client.hpp"

#include "inkling/base/error.hpp"
#include "inkling/collect/loopback.hpp"
#include "inkling/collect/upload.hpp"

namespace inkling::collect {

Client::Client(std::string_view link) {
  constexpr std::string_view page = "/take-part#";
  constexpr std::string_view in_the_clear = "http://";
  const std::size_t at = link.find(page);
  if (at != std::string_view::npos) {
    server_ = link.substr(0, at);
    token_ = link.substr(at + page.size());
  }
  if (!is_plain_name(token_)) {
    throw UsageError(
        "This is not a participant's link. Copy all of it, such as https://study.example.org/take-part#B7K2…");
  }
  if (!server_.starts_with("https://") &&
      !(server_.starts_with(in_the_clear) && is_loopback(server_.substr(in_the_clear.size())))) {
    throw UsageError(
        "This link does not start with https://, so your data would travel unprotected. Ask the study team.");
  }
}

}  // namespace inkling::collect
