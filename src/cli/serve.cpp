#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "inkling/collect/server/site.hpp"
#include "inkling/platform/process.hpp"

namespace inkling::cli {
namespace {

collect::Exposure exposure_from(const Arguments& arguments) {
  const collect::Endpoint usual;
  return {.endpoint = {arguments.text("host", usual.host), arguments.integer("port", usual.port, 0, 65535),
                       arguments.text("tls_cert"), arguments.text("tls_key")},
          .url = arguments.text("url"),
          .proxy = arguments.text("proxy")};
}

void serve_study(const Arguments& arguments, Console& console) {
  const std::atomic<bool>& stop = interruption();
  collect::Site site(arguments.text("data"), exposure_from(arguments), console);
  const auto announce = [&](int port) {
    site.address = collect::address_of(site.exposure, port);
    std::string news;
    if (arguments.has("reset_password") || !site.logins.has_password()) {
      news = fmt::format("Set an administrator's password with this link, which works once:\n  {}/#setup/{}\n",
                         site.address, site.logins.offer_setup());
    }
    console.print(news + fmt::format("Serving {}/ on port {}. Ctrl-C stops it.\n", site.address, port));
  };
  collect::listen(
      site.exposure.endpoint, [&](const collect::HttpRequest& request) { return site.answer(request); }, announce,
      stop);
}

}  // namespace

Command serve_command() {
  return {"serve",
          "Collect a study's data: pages for the coordinator and the participants",
          {
              {"data", "DIR", "The folder that holds the study; made on first use", true},
              {"port", "N", "8750 by default; 0 takes any free one"},
              {"host", "ADDRESS", "Where to listen; any but 127.0.0.1 needs TLS or --proxy"},
              {"url", "URL", "The https address that people open, for their links"},
              {"tls_cert", "FILE", "The certificate and its chain, as PEM"},
              {"tls_key", "FILE", "The certificate's private key, as PEM"},
              {"proxy", "ADDRESS", "The IP address of a reverse proxy that does the TLS"},
              {"reset_password", "", "Print a new one-time link that sets an administrator's password"},
          },
          serve_study};
}

}  // namespace inkling::cli
