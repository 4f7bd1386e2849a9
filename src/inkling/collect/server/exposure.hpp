#pragma once

#include <string>
#include <string_view>

#include "inkling/collect/server/http.hpp"

namespace inkling::collect {

/// How the server can be reached.
struct Exposure {
  Endpoint endpoint;
  /// The https address that people open. Empty for a server that only this machine uses.
  std::string url;
  /// The address of a reverse proxy that does the TLS. No other peer is answered.
  std::string proxy;

  bool encrypted() const { return !url.empty() || !endpoint.certificate.empty(); }
};

/// A UsageError for any choice under which links or passwords would cross a network in the clear.
Exposure checked(Exposure exposure);

/// With no slash at its end.
std::string address_of(const Exposure& exposure, int port);

/// Refuses a request that came round the proxy or under a foreign name, and an API call from another site's page.
void check_source(const Exposure& exposure, const HttpRequest& request);

/// Whoever is behind the proxy, or else the peer.
std::string client_of(const Exposure& exposure, const HttpRequest& request);

}  // namespace inkling::collect
