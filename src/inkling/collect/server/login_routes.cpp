#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/collect/server/routes.hpp"
#include "inkling/io/hash.hpp"

namespace inkling::collect {
namespace {

HttpResponse session_response(const Call& call, const std::string& session) {
  HttpResponse response = json_response({{"csrf", csrf_token(session)}});
  response.headers["Set-Cookie"] = fmt::format("{}={}; Path=/; HttpOnly; SameSite=Strict{}", cookie_name(call.site),
                                               session, call.site.exposure.encrypted() ? "; Secure" : "");
  return response;
}

HttpResponse post_setup(const Call& call) {
  const Settings fields = call.fields();
  return session_response(call, call.site.logins.set_up(fields["token"].text(), fields["password"].text()));
}

HttpResponse post_login(const Call& call) {
  const std::string client = client_of(call.site.exposure, call.request);
  return session_response(call, call.site.logins.log_in(call.fields()["password"].text(), client));
}

HttpResponse post_password(const Call& call) {
  const Settings fields = call.fields();
  return session_response(call, call.site.logins.change_password(fields["current"].text(), fields["password"].text(),
                                                                 client_of(call.site.exposure, call.request)));
}

HttpResponse get_session(const Call& call) { return session_response(call, session_of(call.site, call.request)); }

HttpResponse delete_session(const Call& call) {
  call.site.logins.log_out(session_of(call.site, call.request));
  return json_response(Json::object());
}

}  // namespace

std::string cookie_name(const Site& site) {
  // The prefix keeps a neighbouring subdomain from setting it. Cookies ignore ports, so two studies on one machine
  // need names of their own.
  return fmt::format("{}inkling-{:.8}", site.exposure.encrypted() ? "__Host-" : "", hash_of(site.address));
}

std::string session_of(const Site& site, const HttpRequest& request) {
  const std::string start = cookie_name(site) + "=";
  const std::string cookies = request.header("cookie");
  for (const std::string_view cookie : split(cookies, ';')) {
    if (trim(cookie).starts_with(start)) return std::string(trim(cookie).substr(start.size()));
  }
  return {};
}

std::string csrf_token(std::string_view session) { return hash_of(fmt::format("csrf {}", session)); }

std::vector<Route> login_routes() {
  return {{"POST", "/api/setup", post_setup, Access::anyone},
          {"POST", "/api/login", post_login, Access::anyone},
          {"POST", "/api/password", post_password},
          {"GET", "/api/session", get_session},
          {"DELETE", "/api/session", delete_session}};
}

}  // namespace inkling::collect
