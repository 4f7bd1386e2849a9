#pragma once

#include <filesystem>
#include <string>

#include "inkling/base/progress.hpp"
#include "inkling/collect/server/exposure.hpp"
#include "inkling/collect/server/jobs.hpp"
#include "inkling/collect/server/logins.hpp"
#include "inkling/collect/store/store.hpp"

namespace inkling::collect {

/// One study's server, without its sockets.
struct Site {
  Site(const std::filesystem::path& folder, Exposure how, Progress& faults);

  /// From any thread. Never throws: a failure is an answer too.
  HttpResponse answer(const HttpRequest& request);

  Exposure exposure;
  /// What links start with, once the port is known.
  std::string address;
  /// Told of failures that are the server's own.
  Progress& log;
  Store store;
  Logins logins;
  Jobs jobs;
};

}  // namespace inkling::collect
