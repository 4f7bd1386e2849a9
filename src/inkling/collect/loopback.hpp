#pragma once

#include <string_view>

namespace inkling::collect {

/// `host` may have a port, or brackets.
inline bool is_loopback(std::string_view host) {
  if (host == "::1") return true;
  const std::size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && host.find_first_not_of("0123456789", colon + 1) == std::string_view::npos) {
    host = host.substr(0, colon);
  }
  return host == "localhost" || host == "127.0.0.1" || host == "[::1]";
}

}  // namespace inkling::collect
