#pragma once

#include <string>
#include <string_view>

#include "inkling/base/json.hpp"

namespace inkling::collect {

struct Reply {
  /// 0 where the server was not reached.
  int status = 0;
  /// Always an object. It has an `error` where the request failed.
  Json body;

  bool ok() const { return status == 200 || status == 201; }
  std::string error() const { return body.value("error", "The server gave an answer that is not Inkling's."); }
};

/// Speaks to a study's server as the holder of a link.
class Client {
 public:
  /// Anything but a participant's link, by https or to this machine, is a UsageError.
  explicit Client(std::string_view link);

  Reply get(std::string_view path) const { return request(path, nullptr); }
  Reply put(std::string_view path, const std::string& json) const { return request(path, &json); }

 private:
  Reply request(std::string_view path, const std::string* json) const;

  std::string server_;
  std::string token_;
};

}  // namespace inkling::collect
