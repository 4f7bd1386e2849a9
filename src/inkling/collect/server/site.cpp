#include "inkling/collect/server/site.hpp"

#include <optional>
#include <system_error>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/collect/server/routes.hpp"
#include "inkling/collect/store/people.hpp"
#include "inkling/io/hash.hpp"

namespace inkling::collect {
namespace {

std::optional<std::vector<std::string>> match_path(std::string_view pattern, std::string_view path) {
  const std::vector<std::string_view> wanted = split(pattern, '/');
  const std::vector<std::string_view> given = split(path, '/');
  if (wanted.size() != given.size()) return std::nullopt;
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i] == "*") {
      parts.emplace_back(given[i]);
    } else if (wanted[i] != given[i]) {
      return std::nullopt;
    }
  }
  return parts;
}

void require_coordinator(Site& site, const HttpRequest& request) {
  const std::string session = session_of(site, request);
  if (!site.logins.is_session(session)) throw Refusal(Status::unauthorised, "Log in first.");
  // Hashed again, so that the time of the comparison tells nothing.
  if (request.method != "GET" && hash_of(request.header("x-csrf-token")) != hash_of(csrf_token(session))) {
    throw Refusal(Status::forbidden, "This request lacks its session's X-CSRF-Token. Reload the page.");
  }
}

std::string require_participant(Site& site, const HttpRequest& request) {
  constexpr std::string_view scheme = "Bearer ";
  const std::string given = request.header("authorization");
  const std::string token = given.starts_with(scheme) ? given.substr(scheme.size()) : "";
  const auto holder = site.store.database().read([&](Sql& sql) { return holder_of(sql, token); });
  if (!holder) throw Refusal(Status::unauthorised, "This link does not work. Ask the study team for a new one.");
  return *holder;
}

HttpResponse dispatch(Site& site, const HttpRequest& request) {
  check_source(site.exposure, request);
  for (const Route& route : routes()) {
    auto parts = route.method == request.method ? match_path(route.path, request.path) : std::nullopt;
    if (!parts) continue;
    Call call{site, request, std::move(*parts), route.body_limit_bytes};
    if (route.access == Access::coordinator) require_coordinator(site, request);
    if (route.access == Access::participant) call.participant = require_participant(site, request);
    return route.handle(call);
  }
  throw Refusal(Status::not_found, "There is no such page.");
}

HttpResponse dispatch_or_explain(Site& site, const HttpRequest& request) {
  const auto failure = [](Status status, const std::string& message) {
    return json_response({{"error", message}}, status);
  };
  try {
    return dispatch(site, request);
  } catch (const Refusal& refusal) {
    return failure(refusal.status(), refusal.what());
  } catch (const DataError& error) {
    return failure(Status::bad_request, error.what());
  } catch (const std::system_error& error) {
    const std::string cause = fmt::format("The server could not write to its disk ({}).", error.code().message());
    site.log.warn(cause + " Make room; participants' devices keep their work and will send it again.");
    return failure(Status::storage_failed, cause + " Try again when room has been made.");
  } catch (const std::exception& error) {
    site.log.warn(fmt::format("{} {} failed: {}", request.method, request.path, error.what()));
    return failure(Status::fault, "The server failed. Its log says why.");
  }
}

}  // namespace

Site::Site(const std::filesystem::path& folder, Exposure how, Progress& faults)
    : exposure(checked(std::move(how))), log(faults), store(folder), logins(store.database()), jobs(store) {}

HttpResponse Site::answer(const HttpRequest& request) {
  HttpResponse response = dispatch_or_explain(*this, request);
  const bool has_own_policy = !response.headers
                                   .emplace("Content-Security-Policy",
                                            "default-src 'none'; script-src 'self'; style-src 'self'; "
                                            "img-src 'self' data:; connect-src 'self'; base-uri 'none'; "
                                            "form-action 'none'; frame-ancestors 'none'; "
                                            "require-trusted-types-for 'script'")
                                   .second;
  response.headers.insert({{"X-Content-Type-Options", "nosniff"},
                           {"Referrer-Policy", "same-origin"},
                           {"Cache-Control", "no-store"},
                           {"Cross-Origin-Resource-Policy", "same-origin"}});
  // Browsers give their finest clock to pages that are isolated in this way. A sandboxed report cannot be.
  if (!has_own_policy) {
    response.headers.insert(
        {{"Cross-Origin-Opener-Policy", "same-origin"}, {"Cross-Origin-Embedder-Policy", "require-corp"}});
  }
  if (!exposure.url.empty()) response.headers["Strict-Transport-Security"] = "max-age=31536000";
  return response;
}

}  // namespace inkling::collect
